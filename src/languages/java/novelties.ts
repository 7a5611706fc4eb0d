import type { Node } from "web-tree-sitter";
import { addedTo, type Failure, hasNode, type Novelty } from "../novelties.js";
import { fieldText } from "../syntax.js";
import additions from "./additions.json" with { type: "json" };
import { modifiersOf } from "./unit-tests.js";

const isMain = (node: Node): boolean => node.type === "method_declaration" && fieldText(node, "name") === "main";
const has = (node: Node, modifier: string): boolean => modifiersOf(node).some(({ text }) => text === modifier);

/** Before super or this, a constructor may do anything but use its object, whose own fields it may only set. */
function startsBeforeSuper(root: Node): boolean {
  return root.descendantsOfType("constructor_body").some(({ namedChildren, parent }) => {
    const at = namedChildren.findIndex(({ text }) => text.startsWith(`${otherConstructor}(`));
    const before = namedChildren.slice(0, Math.max(0, at)).filter(({ type }) => !type.endsWith("comment"));
    const members = parent?.parent?.namedChildren ?? [];
    const fields = members
      .flatMap((each) => each.childrenForFieldName("declarator"))
      .map((each) => fieldText(each, "name"));
    const methods = members.flatMap((each) =>
      each.type === "method_declaration" && !has(each, "static") ? fieldText(each, "name") : [],
    );
    const setsOwnField = ({ parent: access }: Node): boolean =>
      fields.includes(fieldText(access, "field")) && access?.parent?.childForFieldName("left")?.id === access?.id;
    const usesObject = (statement: Node): boolean =>
      !statement.descendantsOfType(["this", "super"]).every(setsOwnField) ||
      statement
        .descendantsOfType("method_invocation")
        .some((call) => !fieldText(call, "object") && methods.includes(fieldText(call, "name")));
    return before.length > 0 && !before.some(usesObject);
  });
}

/** What such a call is spelt as for the parser, which takes it only as a constructor's first statement. */
const otherConstructor = "$super";

const inSyntax: Novelty[] = [
  { since: "14", name: "the newer form of switch", isIn: hasNode("switch_rule", "yield_statement") },
  {
    since: "14",
    name: "several values in one case",
    isIn: (root) => root.descendantsOfType("switch_label").some(({ namedChildCount }) => namedChildCount > 1),
  },
  { since: "15", name: "a text block", isIn: hasNode("multiline_string_fragment") },
  { since: "15", name: "String.formatted", error: /symbol: +method formatted\(.*\s+location: .*\bString\b/ },
  { since: "16", name: "a record", isIn: hasNode("record_declaration") },
  {
    since: "16",
    name: "instanceof with a variable",
    isIn: (root) => root.descendantsOfType("instanceof_expression").some((each) => fieldText(each, "name")),
  },
  { since: "16", name: "a local enum or interface", error: /enum types must not be local|interface not allowed here/ },
  {
    since: "16",
    name: "a static member of an inner class",
    error: /Illegal static declaration in inner class|static declarations not allowed in inner/,
  },
  { since: "17", name: "a sealed type", isIn: hasNode("permits", "sealed") },
  { since: "21", name: "a pattern", isIn: hasNode("type_pattern", "record_pattern") },
  { since: "21", name: "case null", spelling: [/\bcase\s+null\b(\s*,\s*default\b)?/g, "case 0"] },
  {
    since: "21",
    name: "an enum's own name in a case",
    error: /enum switch case label must be the unqualified name.*\s+.*\bcase +\w+\.\w/,
  },
  {
    since: "21",
    name: "instanceof with a type that always fits",
    error: /is a subtype of pattern type|unconditional patterns in instanceof/,
  },
  { since: "22", name: "an unnamed variable", isIn: hasNode("underscore_pattern") },
  { since: "22", name: "an unnamed variable", spelling: [/\b_(?=\s*->|(\s*,\s*\w+)*\s*\)\s*->)/g, "$"] },
  { since: "25", name: "import module", spelling: [/\bimport\s+module\s+(?=(java|jdk)\.)/g, "import "] },
  {
    since: "25",
    name: "a statement before super or this",
    error:
      /call to (super|this) must be first statement|(statements before super\(\)|flexible constructors) (is|are) a preview/,
    spelling: [/(?<![.\w])(super|this)(?=\s*\()/g, otherConstructor],
    isIn: startsBeforeSuper,
  },
  {
    since: "25",
    name: "a main outside any class",
    // A stray brace also leaves main outside, but then it is static and follows a class.
    isIn: ({ namedChildren }) =>
      namedChildren.some(
        (each) =>
          isMain(each) && (!has(each, "static") || !namedChildren.some(({ type }) => type === "class_declaration")),
      ),
  },
  {
    since: "25",
    name: "a main that is not static",
    error: /^$/,
    isIn: (root) =>
      root
        .descendantsOfType("method_declaration")
        .some(
          (each) =>
            isMain(each) &&
            !has(each, "static") &&
            !has(each, "private") &&
            /^\(\s*(final )?String\b[^,]*(\[|\.\.\.)[^,]*$/.test(fieldText(each, "parameters")),
        ),
  },
  {
    since: "25",
    name: "a main without parameters",
    isIn: (root) =>
      root
        .descendantsOfType("method_declaration")
        .some((each) => isMain(each) && !has(each, "private") && fieldText(each, "parameters") === "()"),
  },
  {
    since: "25",
    name: "the class IO",
    error: /\bIO\.(print|println|readln)\(.*\s+\^\s+symbol: +variable IO\b|import (static )?java\.lang\.IO\b/,
  },
];

/** Each member that javac misses, with its type: "" for a type itself, and with its count of arguments for an overload. */
function missedIn(error: string): [owner: string, member: string][] {
  const countOf = (list = ""): number =>
    list
      .replace(/<[^()]*>/g, "")
      .split(",")
      .filter((each) => /^\w/.test(each) && each !== "no arguments").length;
  const symbols = error.matchAll(
    /symbol: +(\w+) (\w+).*(?:\s+location: (?:.* of type|class|interface|package) (?:[a-z]+\.)*(\w+))?/g,
  );
  const overloads = error.matchAll(/no suitable method found for (\w+)\((.*)\)[\s\S]*?\n +method (\w+)\./g);
  const only = error.matchAll(/method (\w+) in (?:class|interface) (\w+).* cannot be applied[\s\S]*?found: +(.*)/g);
  return [
    ...[...symbols].flatMap(([, kind, name = "", owner = ""]): [string, string][] =>
      kind === "method"
        ? [[owner, name]]
        : [
            [owner, name],
            ["", name],
          ],
    ),
    ...[...overloads].map(([, name, list, owner = ""]): [string, string] => [owner, `${name}/${countOf(list)}`]),
    ...[...only].map(([, name, owner = "", list]): [string, string] => [owner, `${name}/${countOf(list)}`]),
  ];
}

/** What a version after the oldest that we accept has, and that can be the cause of this failure. */
export function noveltiesIn({ error, ownNames = [] }: Failure): Novelty[] {
  const classVersion = /class file has wrong version (\d+)/.exec(error)?.[1];
  return [
    ...inSyntax,
    ...(classVersion ? [{ since: String(Number(classVersion) - 44), name: "a library for a newer Java" }] : []),
    ...(/package java\.util\.random does not exist/.test(error) ? [{ since: "17", name: "java.util.random" }] : []),
    // A course may have an IO of its own, which the list above tells by its methods.
    ...missedIn(error).flatMap(([owner, member]) =>
      ownNames.includes(owner || member) || member === "IO" ? [] : addedTo(additions, owner, member),
    ),
  ];
}
