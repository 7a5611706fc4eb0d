// A source that does not build has no tree to be trusted, but it still has tokens.
import type { Typos } from "../../languages/typos.js";

export interface Token {
  kind: "word" | "number" | "text" | "sign";
  text: string;
  start: number;
  end: number;
  line: number;
}

const texts = /"""[\s\S]*?"""|'{3}[\s\S]*?'{3}|`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const signs = /===|!==|<<|>>|->|::|=>|=<|=!|<>|[-+*/%<>=!]=|&&|\|\||\+\+|--|\/\/|\S/;
const comments = { "#": /#.*/, "//": /\/\/.*|\/\*[\s\S]*?\*\// };

/** Leaves out the comments. A quotation mark that is never closed is a sign. */
export function tokensIn(text: string, { comment }: Pick<Typos, "comment">): Token[] {
  const pattern = `\\n|${comments[comment].source}|(${texts.source})|([\\p{L}_$][\\p{L}\\d_$]*)|(\\d[\\w.]*)|(${signs.source})`;
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: whole, 1: quoted, 2: word, 3: number, 4: sign, index: start } of text.matchAll(
    new RegExp(pattern, "gu"),
  )) {
    const kind = quoted ? "text" : word ? "word" : number ? "number" : sign ? "sign" : undefined;
    if (kind) tokens.push({ kind, text: whole, start, end: start + whole.length, line });
    line += whole.split("\n").length - 1;
  }
  return tokens;
}
