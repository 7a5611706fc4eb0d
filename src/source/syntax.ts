import { Language, type Node, Parser } from "web-tree-sitter";
import { installed } from "../model/installation.js";
import type { LanguageId } from "../model/language.js";
import type { SourceFile } from "../model/submission.js";

export interface ParsedFile extends SourceFile {
  root: Node;
}

let ready: Promise<void> | undefined;
const grammars = new Map<LanguageId, Promise<Language>>();

async function loadGrammar(language: LanguageId): Promise<Language> {
  ready ??= Parser.init();
  await ready;
  return Language.load(installed("dist", "grammars", `${language}.wasm`));
}

/** Parses some files for as long as `use` runs: the trees live outside the garbage collector's reach. */
export async function withSyntax<T>(
  language: LanguageId,
  files: SourceFile[],
  use: (files: ParsedFile[]) => T,
): Promise<T> {
  const grammar = grammars.get(language) ?? loadGrammar(language);
  grammars.set(language, grammar);
  const loaded = await grammar;
  const parser = new Parser().setLanguage(loaded);
  const trees = files.map((file) => ({ file, tree: parser.parse(file.text) }));
  try {
    return use(trees.flatMap(({ file, tree }) => (tree ? { ...file, root: tree.rootNode } : [])));
  } finally {
    for (const { tree } of trees) tree?.delete();
    parser.delete();
  }
}
