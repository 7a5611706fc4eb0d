import type { Node } from "web-tree-sitter";
import { type LanguageId, languageNames } from "../model/language.js";
import type { Problem } from "../model/transcript.js";
import type { ParsedFile } from "./syntax.js";

type Kind = "type" | "function" | "variable" | "constant";

interface Declared {
  name: string;
  kind: Kind;
  file: string;
  line: number;
}

/** The nodes that declare a name in any of our grammars, with the field that holds it. */
const declarations: Record<string, [field: string, kind: Kind]> = {
  class_declaration: ["name", "type"],
  class_definition: ["name", "type"],
  interface_declaration: ["name", "type"],
  record_declaration: ["name", "type"],
  enum_declaration: ["name", "type"],
  method_declaration: ["name", "function"],
  method_definition: ["name", "function"],
  function_declaration: ["name", "function"],
  function_definition: ["name", "function"],
  variable_declarator: ["name", "variable"],
  formal_parameter: ["name", "variable"],
  enhanced_for_statement: ["name", "variable"],
  required_parameter: ["pattern", "variable"],
  default_parameter: ["name", "variable"],
  assignment: ["left", "variable"],
  for_statement: ["left", "variable"],
  declaration: ["declarator", "variable"],
  parameter_declaration: ["declarator", "variable"],
};

const camel = /^_*[a-z][a-zA-Z0-9]*_*$/;
const pascal = /^_?[A-Z][a-zA-Z0-9]*$/;
const snake = /^[a-z_][a-z0-9_]*$/;
const upper = /^[A-Z_][A-Z0-9_]*$/;

interface Convention extends Record<Kind, RegExp[]> {
  advice: string;
}

const camelCase: Convention = {
  type: [pascal],
  function: [camel],
  variable: [camel],
  constant: [camel, upper],
  advice: "ClassName, methodName, variableName and CONSTANT_NAME",
};
const script: Convention = { ...camelCase, constant: [camel, upper, pascal] };
const eitherCase: Convention = {
  type: [/./],
  function: [camel, snake, pascal],
  variable: [camel, snake, upper],
  constant: [camel, snake, upper, pascal],
  advice: "variableName or variable_name, and CONSTANT_NAME",
};
const conventions: Record<LanguageId, Convention> = {
  java: camelCase,
  javascript: script,
  typescript: script,
  c: eitherCase,
  cpp: eitherCase,
  python: {
    type: [pascal],
    function: [snake],
    variable: [snake, upper],
    constant: [snake, upper],
    advice: "ClassName, function_name, variable_name and CONSTANT_NAME",
  },
};

/** The identifiers in a declarator or a pattern, and whether it declares a function. */
function identifiersOf(node: Node, isFunction = false): { node: Node; isFunction: boolean }[] {
  if (/^(type_|property_|field_)?identifier$/.test(node.type)) return [{ node, isFunction }];
  if (/^(pattern_list|tuple_pattern)$/.test(node.type))
    return node.namedChildren.flatMap((part) => identifiersOf(part));
  const inner =
    node.childForFieldName("declarator") ??
    (node.type === "qualified_identifier" ? node.childForFieldName("name") : null);
  const target = inner ?? (node.type === "reference_declarator" ? node.namedChildren[0] : null);
  return target ? identifiersOf(target, isFunction || node.type === "function_declarator") : [];
}

function declaredIn({ path, root }: ParsedFile): Declared[] {
  const parameters = root.descendantsOfType(["parameters", "formal_parameters"]).flatMap((list) => list.namedChildren);
  const found = parameters
    .filter((node) => node.type === "identifier")
    .map((node) => ({ node, kind: "variable" as Kind }));
  for (const node of root.descendantsOfType(Object.keys(declarations))) {
    const [field = "", kind = "variable"] = declarations[node.type] ?? [];
    const statement = node.type === "variable_declarator" ? (node.parent ?? node) : node;
    const isConstant = /^[^=(]*\b(final|static|const|constexpr)\b/.test(statement.text.slice(0, 80));
    const holdsFunction = /function|lambda/.test(
      (node.childForFieldName("value") ?? node.childForFieldName("right"))?.type ?? "",
    );
    const targets = [
      ...node.childrenForFieldName(field),
      ...(kind === "function" ? node.childrenForFieldName("declarator") : []),
    ];
    for (const name of targets.flatMap((target) => identifiersOf(target))) {
      // A C prototype promises a function without defining it.
      if (name.isFunction && kind !== "function") continue;
      found.push({
        node: name.node,
        kind: kind !== "variable" ? kind : holdsFunction ? "function" : isConstant ? "constant" : kind,
      });
    }
  }
  return found.map(({ node, kind }) => ({ name: node.text, kind, file: path, line: node.startPosition.row + 1 }));
}

/** Spelling is the naming check's business, so it is not charged again here. */
export function findMissingFunction(files: ParsedFile[], names: string[]): Problem | undefined {
  const plain = (name: string): string => name.replaceAll("_", "").toLowerCase();
  const wanted = names.map(plain);
  const isDefined = files
    .flatMap(declaredIn)
    .some(({ name, kind }) => kind === "function" && wanted.includes(plain(name)));
  return isDefined ? undefined : { message: `No function is named ${names.join(" or ")}.` };
}

/** `required` are names that the handout dictates, which are never held against a student. */
export function findBadName(files: ParsedFile[], language: LanguageId, required: string[]): Problem | undefined {
  const convention = conventions[language];
  const declared = files.flatMap(declaredIn).sort((a, b) => a.line - b.line);
  if (declared.length === 0) return { message: "There are no names to judge." };
  const bad = declared.filter(
    ({ name, kind }) =>
      !required.includes(name) && /^\w+$/.test(name) && !convention[kind].some((style) => style.test(name)),
  );
  if (!bad[0]) return undefined;
  const names = [...new Set(bad.map(({ name }) => name))].slice(0, 5).join(", ");
  const message = `Rename ${names}: ${languageNames[language]} names are written as ${convention.advice}.`;
  return { message, file: bad[0].file, line: bad[0].line };
}
