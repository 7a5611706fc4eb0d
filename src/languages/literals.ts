import type { Node } from "web-tree-sitter";
import type { Source } from "../model/project.js";
import type { SourceFile } from "../model/submission.js";
import { languageOf, languages } from "./index.js";
import { withTree } from "./syntax.js";

const kinds = ["string_literal", "string", "template_string", "char_literal", "character_literal"];
/** A docstring, a key, an index, or the name of a header or a module. */
const neverPrintedIn = /^(expression_statement|subscript(_expression)?|preproc_include|import_statement)$/;

function mayBePrinted(literal: Node): boolean {
  const { parent } = literal;
  return !neverPrintedIn.test(parent?.type ?? "") && !parent?.childForFieldName("key")?.equals(literal);
}

/** The text between the quotation marks, with a space for each escape and for each place where a value is filled in. */
function contentOf({ text, startIndex, namedChildren }: Node): string {
  const fixed = namedChildren
    .filter(({ type }) => type === "interpolation" || type === "template_substitution")
    .reduceRight(
      (rest, part) => `${rest.slice(0, part.startIndex - startIndex)} ${rest.slice(part.endIndex - startIndex)}`,
      text,
    );
  return fixed
    .replace(/^\w*("""|[']{3}|["'`])(.*)\1$/s, "$2")
    .replace(/\\[ntr]|%[-+\d.]*l*[diufegscn]/g, " ")
    .replace(/\\(.)/g, "$1");
}

/** The pieces of text that some source files could print. */
export async function literalsIn(files: (SourceFile & Partial<Source>)[]): Promise<string[]> {
  const all = new Set<string>();
  for (const { path, text, commands, outline } of files) {
    if (commands) for (const string of outline?.strings ?? []) all.add(string.replace(/\\[ntr]/g, " "));
    const language = !commands && languageOf(path);
    if (!language) continue;
    await withTree(languages[language].grammar, text, (root) => {
      for (const literal of root.descendantsOfType(kinds))
        if (literal.isNamed && mayBePrinted(literal)) all.add(contentOf(literal));
    });
  }
  return [...all];
}
