import type { Node } from "web-tree-sitter";
import { type Notation, pythonNotation } from "../../calls/notation.js";
import { camelCase, itemsOf } from "../../calls/values.js";
import type { Signature, Value } from "../../model/calls.js";
import { type CallSupport, placeOf } from "../calls.js";
import { fieldText } from "../syntax.js";

function signatureOf(node: Node): Signature {
  const modifiers = node.children.find(({ type }) => type === "modifiers")?.text ?? "";
  const isConstructor = node.type !== "method_declaration";
  const parameters = (node.childForFieldName("parameters")?.namedChildren ?? [])
    .filter(({ type }) => type.endsWith("_parameter"))
    .map((each) => {
      const isRest = each.type === "spread_parameter";
      const type = isRest ? `${each.text.split("...")[0]}[]` : fieldText(each, "type") + fieldText(each, "dimensions");
      return { name: fieldText(each, "name") || (each.lastNamedChild?.text ?? ""), type };
    });
  return {
    ...{ name: fieldText(node, "name"), parameters, isConstructor, ...placeOf(node) },
    ...(!isConstructor && { owner: fieldText(node.parent?.parent, "name") }),
    isStatic: /\bstatic\b/.test(modifiers),
    isPrivate: /\bprivate\b/.test(modifiers),
  };
}

function signaturesIn(root: Node): Signature[] {
  const all = root
    .descendantsOfType(["method_declaration", "constructor_declaration", "record_declaration"])
    .map(signatureOf);
  // A class with no constructor has one that takes nothing.
  const plain = root
    .descendantsOfType("class_declaration")
    .filter((node) => !all.some(({ name }) => name === fieldText(node, "name")));
  return [...plain.map(signatureOf), ...all];
}

function elementType([item]: Value[]): string {
  const names: Partial<Record<Value["kind"], string>> = {
    whole: "int",
    real: "double",
    text: "String",
    truth: "boolean",
  };
  return item ? (names[item.kind] ?? `${elementType(itemsOf(item))}[]`) : "int";
}

/** An argument is written as source, and a result as Java prints it. */
const notation: Notation = {
  none: "null",
  truths: ["false", "true"],
  quote: '"',
  collection({ kind, items: values }, items, type) {
    const inside = items.join(", ");
    if (type === undefined) return kind === "map" ? `{${inside}}` : `[${inside}]`;
    if (kind === "map" || kind === "set") return `${kind === "map" ? "Map" : "Set"}.of(${inside})`;
    if (type !== "" && !type.endsWith("]")) return `List.of(${inside})`;
    return `new ${/^[\w[\]]+$/.test(type) ? type : `${elementType(values)}[]`} {${inside}}`;
  },
  entry: (key, value, type) => (type === undefined ? `${key}=${value}` : `${key}, ${value}`),
  nameOf: camelCase,
  constructing: "new ",
  declaration: (variable, value) => `var ${variable} = ${value};`,
  kinds: {
    ...pythonNotation.kinds,
    none: "null",
    truth: "a boolean",
    text: "a String",
    list: "an array or a List",
    tuple: "an array or a List",
    set: "a Set",
    map: "a Map",
  },
};

export const calls: CallSupport = {
  dialect: { ownsException: (name) => name.endsWith("Exception") },
  notation,
  lacks: ["python"],
  signaturesIn,
};
