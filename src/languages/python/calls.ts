import type { Node } from "web-tree-sitter";
import { pythonNotation } from "../../calls/notation.js";
import type { Parameter, Signature } from "../../model/calls.js";
import { type CallSupport, placeOf } from "../calls.js";
import { fieldText } from "../syntax.js";
import { definitionsIn } from "./modules.js";

function parametersOf(definition?: Node): Parameter[] {
  const nodes = definition?.childForFieldName("parameters")?.namedChildren ?? [];
  return nodes
    .filter(({ type, text }) => !/separator|comment/.test(type) && !text.startsWith("**"))
    .map((node) => ({
      name: /\w+/.exec(node.text)?.[0] ?? "",
      type: fieldText(node, "type"),
      isOptional: node.type.includes("default"),
    }));
}

function signaturesOf(definition: Node): Signature[] {
  const name = fieldText(definition, "name");
  const common = { name, isPrivate: name.startsWith("_"), ...placeOf(definition) };
  const body = definition.childForFieldName("body");
  if (definition.type === "function_definition" || !body) return [{ ...common, parameters: parametersOf(definition) }];
  const methods = definitionsIn(body).filter(({ type }) => type === "function_definition");
  const start = methods.find((each) => fieldText(each, "name") === "__init__");
  return [
    {
      ...common,
      ...(start && { line: placeOf(start).line }),
      isConstructor: true,
      parameters: parametersOf(start).slice(1),
    },
    ...methods
      // A property is read and not called.
      .filter((each) => each !== start && each.parent?.type !== "decorated_definition")
      .flatMap(signaturesOf)
      .map((method) => ({ ...method, owner: name, parameters: method.parameters.slice(1) })),
  ];
}

export const calls: CallSupport = {
  dialect: { isPython: true, ownsException: (name) => !/.Exception$|^(Range)?Error$|^[a-z]/.test(name) },
  notation: pythonNotation,
  lacks: [],
  signaturesIn: (root) => definitionsIn(root).flatMap(signaturesOf),
};
