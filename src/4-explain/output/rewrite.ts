import { edge, isBlank, shapeOf, type Token } from "../../compare/tokens.js";

/** Stands for any token that is not blank. */
export const anyMark = "<mark>";

/**
 * A change to an output that is made without a look at the expected one. If it turns wrong outputs into right ones,
 * the answers were there all along.
 */
export interface Rewrite {
  /** As it was first seen. Each number in it stands for any. */
  from: Token[];
  to: Token[];
  /** The shapes of the tokens that must stand around it. An edge also stands for a line break before it. */
  before?: string;
  after?: string;
}

function fits(wanted: string | undefined, token: Token | undefined, isBefore: boolean): boolean {
  if (wanted === anyMark) return token !== undefined && !isBlank(token.text);
  const shape = shapeOf(token?.text ?? edge);
  return wanted === undefined || wanted === shape || (isBefore && wanted === "\n" && shape === edge);
}

/** The tokens with the change made wherever it fits. They are the same list if it fits nowhere. */
export function rewritten(tokens: Token[], { from, to, before, after }: Rewrite): Token[] {
  const result: Token[] = [];
  let isChanged = false;
  for (let at = 0; at <= tokens.length; ) {
    const isHere =
      from.every(({ text }, offset) => shapeOf(tokens[at + offset]?.text ?? edge) === shapeOf(text)) &&
      fits(before, tokens[at - 1], true) &&
      fits(after, tokens[at + from.length], false);
    const isReplaced = isHere && from.length > 0;
    isChanged ||= isHere;
    result.push(...(isHere ? to : []), ...(isReplaced ? [] : tokens.slice(at, at + 1)));
    at += isReplaced ? from.length : 1;
  }
  return isChanged ? result : tokens;
}
