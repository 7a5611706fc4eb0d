import type { Node } from "web-tree-sitter";
import type { Repair } from "../../../model/project.js";
import {
  argumentsOf,
  calleeOf,
  calls,
  comparisonsIn,
  namesIn,
  operations,
  operatorsIn,
  partsOf,
  strings,
  subscripts,
} from "../../nodes.js";
import { around, type EditRule, each, replacing, type Scene } from "./edit.js";

const wider: Record<string, string[]> = {
  int: ["double", "long"],
  float: ["double"],
  char: ["int"],
  long: ["double"],
  double: ["int"],
};
const conversions = /^(int|float|str|round|floor|ceil|trunc|abs|parseInt)$/;
const settings = [
  "variable_declarator",
  "assignment",
  "assignment_expression",
  "augmented_assignment",
  "augmented_assignment_expression",
];

const callsOf = (root: Node, name: RegExp): Node[] =>
  root.descendantsOfType(calls).filter((call) => name.test(calleeOf(call)?.text ?? ""));

/** Where variables have no types, what is read stays a text until it is converted. */
function ofValues({ root, idioms }: Scene, [whole, number]: [string, string]): Repair[][] {
  const isPython = idioms.hasFloorDivision;
  const divisions = operatorsIn(root, operations).filter(({ text }) => text === "/");
  const set = root.descendantsOfType(settings).flatMap((node) => partsOf(node).slice(1).slice(-1));
  const compared = comparisonsIn(root).flatMap(({ parent }) => partsOf(parent));
  const sums = operatorsIn(root, operations).flatMap(({ text, parent }) => (text === "+" ? partsOf(parent) : []));
  const joined = sums.filter(({ parent }) => parent?.descendantsOfType(strings).length);
  const isRead = (node: Node): boolean =>
    subscripts.includes(node.type) ||
    (calls.includes(node.type) && /^(input|readline|shift|pop|strip|trim)$/.test(calleeOf(node)?.text ?? ""));
  const mayBeText = [
    ...callsOf(root, /^(append|push)$/).flatMap(argumentsOf),
    ...compared,
    ...set,
    ...(isPython ? [] : sums),
  ].filter((node) => node.type === "identifier" || isRead(node));
  return [
    ...[...callsOf(root, /^input$/), ...set.filter(isRead)].flatMap((node) =>
      [number, ...(isPython ? ["float"] : [])].map((name) => around(node, `${name}(`, ")")),
    ),
    ...callsOf(root, /^split$/).map((call) =>
      isPython ? around(call, "list(map(int, ", "))") : around(call, "", ".map(Number)"),
    ),
    ...divisions.flatMap((sign) => [
      ...(isPython ? each(sign, ["//"]) : []),
      ...(sign.parent ? [around(sign.parent, `${whole}(`, ")")] : []),
    ]),
    ...mayBeText.map((node) => around(node, `${number}(`, ")")),
    ...(isPython ? joined : [])
      .filter(({ type }) => !strings.includes(type) && !operations.includes(type))
      .map((node) => around(node, "str(", ")")),
  ];
}

function ofTypes({ root }: Scene): Repair[][] {
  const divisions = operatorsIn(root, [...operations, "assignment_expression"]).filter(({ text }) => text === "/");
  const types = root
    .descendantsOfType(["primitive_type", "integral_type", "floating_point_type"])
    .filter(({ parent }) =>
      /^((local_variable_)?declaration|function_definition|method_declaration)$/.test(parent?.type ?? ""),
    )
    .filter(({ parent }) => !/^\w+\s+main\b/.test(parent?.text ?? ""));
  const wholes = [
    ...root.descendantsOfType([...subscripts, "array_declarator"]).flatMap((node) => namesIn(partsOf(node).at(-1))),
    ...operatorsIn(root, operations).flatMap(({ text, parent }) => (text === "%" ? namesIn(parent) : [])),
  ];
  const mustBeWhole = ({ parent }: Node): boolean =>
    parent?.type.endsWith("declaration") === true &&
    parent.type !== "method_declaration" &&
    namesIn(parent).some((name) => wholes.includes(name));
  const digits = root
    .descendantsOfType(["assignment_expression", "init_declarator", "variable_declarator"])
    .flatMap((node) =>
      partsOf(node)
        .slice(1)
        .filter(
          (value) => /^(\w+\[\w+\]|\w+\.charAt\(\w+\)|c|ch)$/.test(value.text) && /\bchar|string/i.test(root.text),
        ),
    );
  return [
    ...divisions.flatMap((sign) => each(sign, ["/ (double)"])),
    ...types.flatMap((type) =>
      each(
        type,
        wider[type.text]?.filter((other) => other !== "double" || !mustBeWhole(type)),
      ),
    ),
    ...digits.map((node) => around(node, "", " - '0'")),
  ];
}

/** A whole number where a fraction is needed, or a text where a number is. */
export const conversion: EditRule = {
  title: "A value of the wrong type",
  advice: "Look at the types on this line. What kind of value is each one, and what does that do to the result?",
  repeats: true,
  edits(scene) {
    const needless = callsOf(scene.root, conversions).flatMap((call) => {
      const [first] = argumentsOf(call);
      return first ? [[replacing(call, `(${first.text})`)]] : [];
    });
    const casts = scene.root
      .descendantsOfType("cast_expression")
      .flatMap((cast) => each(cast, [partsOf(cast).at(-1)?.text ?? ""]));
    return [
      ...(scene.idioms.conversions ? ofValues(scene, scene.idioms.conversions) : ofTypes(scene)),
      ...needless,
      ...casts,
    ];
  },
};
