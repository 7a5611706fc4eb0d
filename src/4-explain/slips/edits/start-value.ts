import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { argumentsOf, blocks, calleeOf, calls, comparisonsIn, indentOf, namesIn, partsOf } from "../../nodes.js";
import { type EditRule, each, pointingAt } from "./edit.js";

const settings = ["init_declarator", "variable_declarator", "assignment_expression", "assignment"];
const far = 1_000_000_000;

const words = {
  title: "A wrong first value",
  advice:
    "Look at the value that a variable starts with on this line. Does it suit every input, and every round of your loops?",
};

function startsIn(root: Node): { node: Node; name: Node; value: Node }[] {
  return root.descendantsOfType(settings).flatMap((node) => {
    const [name, value] = [partsOf(node)[0], partsOf(node).at(-1)];
    return name?.type === "identifier" && value && /^(0(\.0*)?|1|""|[Ff]alse|[Tt]rue)$/.test(value.text)
      ? { node, name, value }
      : [];
  });
}

/** A minimum or a maximum that starts at 0. It is tried early, since a change to what it is compared with can make up for it. */
export const extremeStart: EditRule = {
  isOftenUntested: true,
  ...words,
  edits({ root }) {
    const extremes = root.descendantsOfType(calls).filter((call) => /^f?(min|max)$/.test(calleeOf(call)?.text ?? ""));
    const compared = [
      ...comparisonsIn(root).flatMap(({ parent }) => partsOf(parent)),
      ...extremes.flatMap(argumentsOf),
    ];
    const set = root.descendantsOfType(settings).filter((node) => node.child(1)?.text === "=");
    const isRecord = (name: string): boolean =>
      compared.some(({ text }) => text === name) && set.filter((node) => partsOf(node)[0]?.text === name).length > 1;
    return startsIn(root).flatMap(({ name, value }) =>
      value.text.startsWith("0") && isRecord(name.text) ? each(value, [`${far}`, `${-far}`]) : [],
    );
  },
};

/** A sum that is not set back to 0 for each row, or that starts as a text. */
export const startValue: EditRule = {
  ...words,
  edits({ root, text, idioms, variables }) {
    const loops = root.descendantsOfType(loopTypes).flatMap((loop) => loop.childForFieldName("body") ?? []);
    return startsIn(root).flatMap(({ node, name, value }): Repair[][] => {
      const resets = loops.flatMap((body) => {
        const [first] = blocks.includes(body.type) ? partsOf(body) : [];
        const isUsedThere =
          namesIn(body).includes(name.text) && (!idioms.terminator || variables.isSeen(name.text, body));
        if (
          !first ||
          !isUsedThere ||
          body.startIndex < node.endIndex ||
          loopTypes.includes(node.parent?.parent?.type ?? "")
        )
          return [];
        const reset = `${name.text} = ${value.text}${idioms.terminator}${indentOf(first, text)}`;
        return [[pointingAt(node), insertion(first.startIndex, reset)]];
      });
      const empties = idioms.conversions && /^(0|"")$/.test(value.text) ? ["0", '""'] : [];
      return [...resets, ...each(value, empties)];
    });
  },
};

/** In C and C++ such a variable starts as 0 here, which suits most of them by luck. */
export const unsetVariable: EditRule = {
  title: "A variable with no first value",
  advice: "Look at the variables that this line declares. Does each get a value before it is used, whatever the input?",
  edits: ({ root }) =>
    root
      .descendantsOfType("declaration")
      .flatMap(partsOf)
      .filter(({ type }) => type === "identifier")
      .flatMap((name) => each(name, [`${name.text} = 1`])),
};
