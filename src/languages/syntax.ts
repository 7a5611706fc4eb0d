import type { Language as Grammar, Node, Parser } from "web-tree-sitter";
import { grammarFile } from "../model/installation.js";
import type { Import, Repair, Trait } from "../model/project.js";

let library: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser(grammar: string): Promise<Parser> {
  library ??= import("web-tree-sitter").then((loaded) => loaded.Parser.init().then(() => loaded));
  const { Language, Parser } = await library;
  const loaded: Grammar = await Language.load(grammarFile(grammar));
  return new Parser().setLanguage(loaded);
}

/** Parses a text for as long as `use` runs, since a tree lives outside the garbage collector's reach. */
export async function withTree<T>(grammar: string, text: string, use: (root: Node) => T): Promise<T> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (!tree) throw new Error(`the ${grammar} parser gave no tree`);
  try {
    return use(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** The text of every node of some types. */
export function textsOf(root: Node, ...types: string[]): Set<string> {
  return new Set(root.descendantsOfType(types).map(({ text }) => text));
}

/** The text of one of a node's fields; empty if it has no such field. */
export function fieldText(node: Node | null | undefined, field: string): string {
  return node?.childForFieldName(field)?.text ?? "";
}

/** Every line stays where it is. */
export function replacingNode({ startIndex, endIndex, text }: Node, replacement = ""): Repair {
  return { start: startIndex, end: endIndex, text: replacement + text.replace(/[^\n]/g, "") };
}

/** It goes down from the root, since each step up would be a search from there. */
export function liesWithin(node: Node, ...types: string[]): boolean {
  let outer: Node | null = node.tree.rootNode;
  for (; outer && outer.id !== node.id; outer = outer.childWithDescendant(node))
    if (types.includes(outer.type)) return true;
  return false;
}

/** A file's tokens with a space round each, less its comments and with every string emptied. It needs no valid tree. */
export function tokensOf(root: Node): string {
  const tokens: string[] = [];
  const rest = [root];
  for (let node = rest.pop(); node; node = rest.pop()) {
    if (node.type.endsWith("comment")) continue;
    if (/^(\w*string|char|character)(_literal)?$/.test(node.type) && node.childCount > 0) tokens.push('""');
    else if (node.childCount === 0) tokens.push(node.text);
    else for (const child of node.children.toReversed()) rest.push(child);
  }
  return ` ${tokens.filter(Boolean).join(" ")} `;
}

export function hasAny(names: ReadonlySet<string>, wanted: string[]): boolean {
  return wanted.some((name) => names.has(name));
}

/** Whether a file may leave a shell command running while it goes on. Clearing the screen does not. */
export function runsInBackground(names: ReadonlySet<string>, strings: ReadonlySet<string>): boolean {
  return names.has("system") && [...strings].some((text) => text.replaceAll("&&", "").includes("&"));
}

export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function traitsOf(root: Node, tests: Partial<Record<Trait, boolean>>): Set<Trait> {
  const all = { ...tests, "has-syntax-errors": root.hasError };
  return new Set((Object.keys(all) as Trait[]).filter((trait) => all[trait]));
}

/** An import whose name is a node's text, less `quotes` characters at each end. */
export function importAt(node: Node, eager: boolean, quotes = 0): Import {
  const { text, startIndex, endIndex, startPosition } = node;
  return {
    name: text.slice(quotes, text.length - quotes),
    members: [],
    line: startPosition.row + 1,
    start: startIndex + quotes,
    end: endIndex - quotes,
    eager,
  };
}
