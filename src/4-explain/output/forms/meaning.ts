// What keeps a change of words from changing an answer.

import { looksLikeQuestion } from "../../../compare/prompts.js";
import { isNumber, isWord, joined, type Token } from "../../../compare/tokens.js";
import { words } from "../../../languages/syntax.js";
import type { Rewrite } from "../rewrite.js";
import { junk } from "../symptoms/junk-bytes.js";
import type { Vocabulary } from "../vocabulary.js";
import { marksOf, type Proposal } from "./form.js";

const turnsMeaning = /^(yes|no|not|non|never|none|cannot|isn|doesn|true|false|valid|invalid|error|minus|negative)$/i;

/** Each line has the words for one thing, a slash, and those for its opposite. */
const opposites = `
  largest biggest greatest highest max maximum longest most best top / smallest lowest min minimum shortest least fewest worst bottom
  above over more greater larger bigger higher longer high big large / below under less fewer smaller lower shorter low small little
  increasing ascending increase increased up rising / decreasing descending decrease decreased down falling
  win wins won winner gain profit / lose loses lost loser loss
  pass passed passes success accepted ok correct right allowed / fail failed fails failure rejected wrong denied
  first earliest before start oldest older / last latest after end youngest younger
  even / odd
  left / right
  inside / outside
  open / closed
  full / empty
  found present / missing absent
  equal same / different
  prime / composite
  vowel vowels / consonant consonants
  upper uppercase / lower lowercase
  hot warm / cold cool
  north / south
  east / west
  am / pm
  < <= / > >=
  = == / !=
  + / -
  + - / * ×`
  .trim()
  .split("\n")
  .map((line) => line.split("/").map(words));

const lowerWords = (tokens: Token[]): string[] => marksOf(tokens).map((word) => word.toLowerCase());

/** Whether a word or a sign is put in the place of its opposite. */
export function saysTheOpposite({ from, to }: Rewrite): boolean {
  const [printed, expected] = [lowerWords(from), lowerWords(to)];
  const own = printed.filter((word) => !expected.includes(word));
  const right = expected.filter((word) => !printed.includes(word));
  const opposes = (one: string, other: string): boolean =>
    ["un", "in", "im", "ir", "dis", "non"].some((prefix) => one === prefix + other && other.length > 3) ||
    opposites.some(([side, otherSide]) => side?.includes(one) && otherSide?.includes(other));
  return own.some((one) => right.some((other) => opposes(one, other) || opposes(other, one)));
}

/** A label ends in a colon too, so only a question or a request is known to be a prompt by its text. */
export function isPrompt(text: string): boolean {
  return looksLikeQuestion(text.replace(/:\s*$/, ""));
}

/** Even where every test happens to expect the same, one of these words is an answer. */
export function turnsTheMeaning(rewrite: Rewrite): boolean {
  const { from, to } = rewrite;
  const listed = (tokens: Token[]): string =>
    marksOf(tokens)
      .filter((text) => turnsMeaning.test(text))
      .join()
      .toLowerCase();
  return listed(from) !== listed(to) || saysTheOpposite(rewrite);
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
