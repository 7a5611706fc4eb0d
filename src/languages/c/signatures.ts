// Reads the functions, classes and structs that a C or C++ source declares.
import type { Node } from "web-tree-sitter";
import type { Parameter, Signature } from "../../model/calls.js";
import { placeOf } from "../calls.js";
import { fieldText } from "../syntax.js";

export interface NativeParameter extends Parameter {
  /** Its type without const, stars, brackets or ampersand. */
  base: string;
  /** How many stars and pairs of brackets it has. */
  depth: number;
  /** The brackets after the first pair, as in `char words[][20]`. */
  width: string;
}

export interface NativeSignature extends Signature {
  parameters: NativeParameter[];
  returnsNothing: boolean;
  /** The namespaces round it, each with its `::`. */
  scope: string;
  /** The names of its template's types. */
  generics: string[];
  isField?: boolean;
  /** For a constructor: the classes that its own extends. */
  bases?: string[];
}

const classes = ["class_specifier", "struct_specifier"];

/** A declarator, and those within it down to the name. */
function chainOf(declarator?: Node | null): Node[] {
  if (!declarator) return [];
  const isWrapper = /^(abstract_)?(reference|parenthesized)_declarator$/.test(declarator.type);
  return [
    declarator,
    ...chainOf(declarator.childForFieldName("declarator") ?? (isWrapper ? declarator.namedChildren[0] : undefined)),
  ];
}

function parameterOf(node: Node): NativeParameter {
  const chain = chainOf(node.childForFieldName("declarator"));
  const name = chain.find(({ type }) => type === "identifier");
  const end =
    node.childForFieldName("declarator")?.endIndex ?? node.childForFieldName("type")?.endIndex ?? node.endIndex;
  const between = (from: number, to: number): string => node.text.slice(from - node.startIndex, to - node.startIndex);
  const type = name
    ? between(node.startIndex, name.startIndex) + between(name.endIndex, end)
    : between(node.startIndex, end);
  return {
    name: name?.text ?? "",
    type: type.replace(/\s+/g, " ").trim(),
    base: fieldText(node, "type"),
    depth: chain.filter((each) => /(pointer|array)_declarator$/.test(each.type)).length,
    width: /\[[^\]]*\](\[.*\])$/.exec(type.trim())?.[1] ?? "",
    isOptional: node.type === "optional_parameter_declaration",
  };
}

function around(node: Node): Node[] {
  return node.parent ? [...around(node.parent), node.parent] : [];
}

function isPrivate(member: Node): boolean {
  for (let node = member.previousSibling; node; node = node.previousSibling)
    if (node.type === "access_specifier") return !node.text.startsWith("public");
  return member.parent?.parent?.type === "class_specifier";
}

function signaturesOf(node: Node): NativeSignature[] {
  const outer = around(node);
  if (outer.some(({ type }) => type === "compound_statement" || type === "friend_declaration")) return [];
  const holder = outer.findLast(({ type }) => classes.includes(type));
  const template = node.parent?.type === "template_declaration" ? node.parent : undefined;
  return node.childrenForFieldName("declarator").flatMap((declarator): NativeSignature | [] => {
    const chain = chainOf(declarator);
    const list = chain.find(({ type }) => type === "function_declarator")?.childForFieldName("parameters");
    const path = chain.at(-1)?.text.split("::") ?? [];
    const [name = "", owner = fieldText(holder, "name") || undefined] = path.toReversed();
    if (!list && !holder) return [];
    const parameters = (list?.namedChildren ?? []).filter(
      ({ type, text }) => type.endsWith("parameter_declaration") && text !== "void",
    );
    return {
      ...{ name, parameters: parameters.map(parameterOf), ...placeOf(node) },
      ...(name === owner ? { isConstructor: true } : { owner }),
      isField: !list,
      isStatic: node.children.some(({ text }) => text === "static") && holder !== undefined,
      isPrivate: holder ? isPrivate(template ?? node) : node.children.some(({ text }) => text === "static"),
      returnsNothing: fieldText(node, "type") === "void" && declarator.type !== "pointer_declarator",
      scope: outer
        .flatMap((each) =>
          each.type === "namespace_definition" && fieldText(each, "name") ? `${fieldText(each, "name")}::` : [],
        )
        .join(""),
      generics:
        template
          ?.childForFieldName("parameters")
          ?.descendantsOfType("type_identifier")
          .map(({ text }) => text) ?? [],
    };
  });
}

/** The kinds of node that the grammar has, since C's lacks those of C++. */
function nodesIn(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types.filter((type) => root.tree.language.idForNodeType(type, true)));
}

export function nativeSignaturesIn(root: Node): NativeSignature[] {
  const members = nodesIn(root, ["function_definition", "declaration", "field_declaration"]).flatMap(signaturesOf);
  const types = nodesIn(root, classes).filter((node) => node.childForFieldName("body") && fieldText(node, "name"));
  return [
    ...types.flatMap((node): NativeSignature[] => {
      const name = fieldText(node, "name");
      const bases = node.children
        .find(({ type }) => type === "base_class_clause")
        ?.descendantsOfType("type_identifier")
        .map(({ text }) => text);
      const own = members.filter((each) => each.isConstructor && each.name === name);
      // A class with no constructor has one that takes nothing.
      const plain = {
        name,
        parameters: [],
        isConstructor: true,
        returnsNothing: false,
        generics: [],
        ...placeOf(node),
      };
      const scope = members.find(({ owner }) => owner === name)?.scope ?? "";
      return (own.length > 0 ? own : [{ ...plain, scope }]).map((each) => ({ ...each, bases: bases ?? [] }));
    }),
    ...members.filter(({ isConstructor }) => !isConstructor),
  ];
}
