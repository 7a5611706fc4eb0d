// What keeps a change of words from changing an answer.
import { isNumber, isWord, joined, type Token } from "../../../compare/tokens.js";
import { junk } from "../symptoms/junk-bytes.js";
import type { Vocabulary } from "../vocabulary.js";
import { marksOf, type Proposal } from "./form.js";

const turnsMeaning = /^(yes|no|not|non|never|none|cannot|isn|doesn|true|false|valid|invalid|error|minus|negative)$/i;

/** Even where every test happens to expect the same, one of these words is an answer. */
export function turnsTheMeaning({ from, to }: Proposal): boolean {
  const listed = (tokens: Token[]): string =>
    marksOf(tokens)
      .filter((text) => turnsMeaning.test(text))
      .join()
      .toLowerCase();
  return listed(from) !== listed(to);
}

/** A number may be dropped only with words of the program's own on its line. Alone, it is one answer too many. */
export function dropsAnAnswer({ from, input }: Proposal, vocabulary: Vocabulary): boolean {
  const lines: string[][] = [[]];
  for (const { text } of from) text === "\n" ? lines.push([]) : lines.at(-1)?.push(text);
  const isOwn = (text: string): boolean => isWord(text) && !vocabulary.has(text);
  const typed = joined(input).toLowerCase();
  const marks = marksOf(from);
  const isTyped = (text: string): boolean => !vocabulary.isFixed(text) && typed.includes(text.toLowerCase());
  // A stray byte is a bug in how the answer is made.
  if (joined(from).match(junk)) return true;
  return lines.some((line) => line.some(isNumber) && !line.some(isOwn)) || (marks.length > 0 && marks.every(isTyped));
}
