import type { Node } from "web-tree-sitter";
import { type Notation, pythonNotation } from "../../calls/notation.js";
import { camelCase } from "../../calls/values.js";
import type { Parameter, Signature } from "../../model/calls.js";
import { type CallSupport, placeOf } from "../calls.js";
import { fieldText } from "../syntax.js";

const isFunction = (node?: Node | null): boolean =>
  /function|method_definition/.test(node?.type ?? "") && !!node?.childForFieldName("body");

/** Whether a function uses a parameter as a Map, itself or in a function that it passes it to. */
function usesAsMap(name: string, definition: Node, others: [string, Node][], depth = 0): boolean {
  const own = name.replaceAll("$", "\\$");
  const asMap = new RegExp(
    `(?<![\\w.])${own}\\.((get|set|has|delete|forEach|entries|keys|values)\\(|size\\b)|(of |new Map\\(|\\[\\.\\.\\.|Array\\.from\\(|fromEntries\\()${own}(?![\\w.[])`,
  );
  if (asMap.test(definition.text)) return true;
  return definition.descendantsOfType("call_expression").some((call) => {
    const at = call.childForFieldName("arguments")?.namedChildren.findIndex(({ text }) => text === name) ?? -1;
    const callee = others.find(([other]) => other === fieldText(call, "function"))?.[1];
    const parameter = callee && nodesOfParameters(callee)[at];
    return depth < 2 && !!parameter && usesAsMap(/[\w$]+/.exec(parameter.text)?.[0] ?? "", callee, others, depth + 1);
  });
}

function nodesOfParameters(definition: Node): Node[] {
  const list = definition.childForFieldName("parameters")?.namedChildren ?? [definition.childForFieldName("parameter")];
  return list.flatMap((node) => (node && node.type !== "comment" ? node : []));
}

/** Where no type is written, `Map` stands for one that is used as such. */
function parametersOf(definition: Node, others: [string, Node][]): Parameter[] {
  return nodesOfParameters(definition).map((node) => {
    const name = /[\w$]+/.exec(fieldText(node, "pattern") || node.text)?.[0] ?? "";
    const type = fieldText(node, "type").replace(/^:\s*/, "");
    return {
      name,
      type:
        !/\[\]|Array|Set|Record|^\{/.test(type) && !type.includes("Map") && usesAsMap(name, definition, others)
          ? "Map"
          : type,
      isOptional: /^(assignment_pattern|optional_parameter)$/.test(node.type) || !!node.childForFieldName("value"),
    };
  });
}

/** The declarations at the top of a file, exported or not. */
export function declarationsIn(root: Node): Node[] {
  return root.namedChildren
    .map((node) => node.childForFieldName("declaration") ?? node)
    .flatMap((node) => (/^(lexical|variable)_declaration$/.test(node.type) ? node.namedChildren : node))
    .filter(({ type }) =>
      /^(variable_declarator|(generator_)?function_declaration|(abstract_)?class_declaration)$/.test(type),
    );
}

function signaturesIn(root: Node): Signature[] {
  const declared = declarationsIn(root).map((node): [string, Node] => [
    fieldText(node, "name"),
    node.childForFieldName("value") ?? node,
  ]);
  const exported = root
    .descendantsOfType(["assignment_expression", "pair", "method_definition"])
    .filter(({ parent }) => parent?.type !== "class_body")
    .map((node): [string, Node] => [
      node.firstNamedChild?.text.split(".").at(-1) ?? "",
      node.childForFieldName("right") ?? node.childForFieldName("value") ?? node,
    ]);
  const all = [...declared, ...exported];
  const signature = (name: string, node: Node): Signature => ({
    name,
    parameters: parametersOf(node, all),
    ...placeOf(node),
  });
  return all.flatMap(([name, node]): Signature[] => {
    if (!node.type.includes("class")) return isFunction(node) ? [signature(name, node)] : [];
    const methods = (node.childForFieldName("body")?.namedChildren ?? []).filter(isFunction).map((method) => ({
      ...signature(fieldText(method, "name"), method),
      owner: name,
      isStatic: method.children.some(({ type }) => type === "static"),
      isPrivate: /^(private |#|_)/.test(method.text),
    }));
    const start = methods.find((each) => each.name === "constructor");
    return [
      { name, isConstructor: true, parameters: start?.parameters ?? [], ...placeOf(node) },
      ...methods.filter((each) => each !== start),
    ];
  });
}

export const isMap = (type = ""): boolean => /^(Readonly)?Map\b/.test(type);

const notation: Notation = {
  none: "null",
  truths: ["false", "true"],
  quote: '"',
  collection({ kind }, items, type) {
    const inside = items.join(", ");
    if (kind === "set") return `new Set([${inside}])`;
    if (kind !== "map") return `[${inside}]`;
    return isMap(type) ? `new Map([${inside}])` : items.length > 0 ? `{ ${inside} }` : "{}";
  },
  entry: (key, value, type) => (isMap(type) ? `[${key}, ${value}]` : `${key}: ${value}`),
  nameOf: camelCase,
  constructing: "new ",
  declaration: (variable, value) => `const ${variable} = ${value};`,
  kinds: {
    ...pythonNotation.kinds,
    none: "null or undefined",
    truth: "a boolean",
    list: "an array",
    tuple: "an array",
    set: "a Set",
    map: "an object or a Map",
  },
};

export const calls: CallSupport = {
  dialect: { keysAreText: true, ownsException: (name) => name === "RangeError" },
  notation,
  lacks: ["python", "large-numbers"],
  signaturesIn,
};
