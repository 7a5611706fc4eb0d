import type { Node } from "web-tree-sitter";
import { headerLanguagesOf, languageOf, shipped, withoutTxt } from "../../languages/index.js";
import { withTree } from "../../languages/syntax.js";
import type { SourceFile } from "../../model/submission.js";
import { linesOf } from "../../model/transcript.js";
import type { Token, TokenKind } from "../api.js";

/** The six grammars name these nodes much alike. */
const kindsByType: [RegExp, TokenKind][] = [
  [/comment$/, "comment"],
  [/^(string|char|character|raw_string)(_literal)?$|^(template_string|system_lib_string|regex)$/, "string"],
  [/^(number|integer|float|true|false|null|none)(_literal)?$|_(integer|point)_literal$/, "number"],
  [/^(primitive|predefined|integral|floating_point|boolean|void)_type$|^type_identifier$/, "type"],
];

interface Span {
  start: number;
  end: number;
  kind: TokenKind;
}

function spansIn(root: Node, text: string): Span[] {
  const spans: Span[] = [];
  const cursor = root.walk();
  for (let isDone = false; !isDone; ) {
    const { nodeType, nodeIsNamed, startIndex: start, endIndex: end } = cursor;
    const isCall = nodeType.endsWith("identifier") && !nodeType.startsWith("qualified") && text[end] === "(";
    const kind = nodeIsNamed
      ? (kindsByType.find(([pattern]) => pattern.test(nodeType))?.[1] ?? (isCall && "call"))
      : /^#?[a-z]{2,}$/.test(nodeType) && "keyword";
    if (kind) spans.push({ start, end, kind });
    else if (cursor.gotoFirstChild()) continue;
    while (!isDone && !cursor.gotoNextSibling()) isDone = !cursor.gotoParent();
  }
  cursor.delete();
  return spans;
}

/** A file's lines, cut into tokens that together are exactly its text. `ownLanguage` serves where its name tells none. */
export async function highlighted({ path, text }: SourceFile, ownLanguage = ""): Promise<Token[][]> {
  const language = shipped({ language: languageOf(withoutTxt(path)) ?? headerLanguagesOf(path).at(-1) ?? ownLanguage });
  const spans = language ? await withTree(language.grammar, text, (root) => spansIn(root, text)) : [];
  const lines: Token[][] = [[]];
  const add = (piece: string, kind?: TokenKind): void => {
    for (const [at, part] of piece.split("\n").entries()) {
      if (at > 0) lines.push([]);
      if (part !== "") lines.at(-1)?.push(kind ? [part, kind] : [part]);
    }
  };
  let reached = 0;
  for (const { start, end, kind } of spans) {
    add(text.slice(reached, start));
    add(text.slice(start, end), kind);
    reached = end;
  }
  add(text.slice(reached));
  return lines.slice(0, linesOf(text).length);
}
