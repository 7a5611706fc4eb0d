import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import { shipped } from "../../languages/index.js";
import type { Language } from "../../languages/language.js";
import type { NameKind } from "../../languages/naming.js";
import type { Project, ProjectSource } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";

interface Declared {
  name: string;
  kind: NameKind;
  file: string;
  line: number;
}

const constantMarks = ["final", "static", "const", "constexpr"];

/** Whether one of the words before a declaration's name says that it never changes. */
function declaresConstant(declaration: Node): boolean {
  const parts = declaration.children.flatMap((child) => (child.type === "modifiers" ? child.children : child));
  return parts.some(({ text }) => constantMarks.includes(text));
}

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

function declaredIn(
  root: Node,
  { handedInAs: path }: ProjectSource,
  { naming: { declarations } }: Language,
): Declared[] {
  const parameters = root.descendantsOfType(["parameters", "formal_parameters"]).flatMap((list) => list.namedChildren);
  const found = parameters
    .filter((node) => node.type === "identifier")
    .map((node) => ({ node, kind: "variable" as NameKind }));
  // One statement can declare any number of variables.
  const constants = new Map<number, boolean>();
  for (const node of root.descendantsOfType(Object.keys(declarations))) {
    const [field = "", kind = "variable"] = declarations[node.type] ?? [];
    const statement = node.type === "variable_declarator" ? (node.parent ?? node) : node;
    const isConstant = constants.get(statement.id) ?? declaresConstant(statement);
    constants.set(statement.id, isConstant);
    const holdsFunction = /function|lambda/.test(
      (node.childForFieldName("value") ?? node.childForFieldName("right"))?.type ?? "",
    );
    for (const name of node.childrenForFieldName(field).flatMap((target) => identifiersOf(target))) {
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
export async function findMissingFunction(project: Project, names: string[]): Promise<Problem | undefined> {
  const plain = (name: string): string => name.replaceAll("_", "").toLowerCase();
  const wanted = names.map(plain);
  const isDefined = (await mapTrees(project, declaredIn))
    .flat()
    .some(({ name, kind }) => kind === "function" && wanted.includes(plain(name)));
  return isDefined ? undefined : { message: `No function is named ${names.join(" or ")}.` };
}

/** `required` are names that the handout dictates, which are never held against a student. */
export async function findBadName(project: Project, required: string[]): Promise<Problem | undefined> {
  const { name: languageName, naming } = shipped(project.entry) ?? {};
  const declared = (await mapTrees(project, declaredIn)).flat().sort((a, b) => a.line - b.line);
  if (!naming || declared.length === 0) return { message: "There are no names to judge." };
  const bad = declared.filter(
    ({ name, kind }) =>
      !required.includes(name) && /^\w+$/.test(name) && !naming.styles[kind].some((style) => style.test(name)),
  );
  if (!bad[0]) return undefined;
  const names = [...new Set(bad.map(({ name }) => name))].slice(0, 5).join(", ");
  const message = `Rename ${names}: ${languageName} names are written as ${naming.advice}.`;
  return { message, file: bad[0].file, line: bad[0].line };
}
