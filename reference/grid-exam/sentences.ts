import { AnswerReader, wordedLike } from "gridgrade";
import { empty, type Spot } from "./solution.js";

/** How one program words the answers of one option. */
export interface Phrasing {
  reader: AnswerReader;
  /** Its reply to the first sample, less the answer. */
  usual: string;
  /** Sentences of its own that give an answer without spelling it out, such as "Nothing here". */
  own: { pattern: RegExp; answer: string | number }[];
}

export const noPhrasing: Phrasing = { reader: AnswerReader.learn([]), usual: "", own: [] };

const saysEmpty =
  /\b(nothing|empty|no|none|blank|vacant|unoccupied|unused|unset|free|dash)\b|n['’]t\b|\bnot\b(?! (a )?valid)/i;
const numberWords = [
  "zero|no|none|nothing|never|not|\\w+n['’]t",
  ...["one|once", "two|twice", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
];
const isComplaint = /invalid|error|null|undefined|out of|wrong|again/i;

function less<T>(items: T[], taken: T[]): T[] {
  const left = [...items];
  for (const item of taken) if (left.includes(item)) left.splice(left.indexOf(item), 1);
  return left;
}

function distinct<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/**
 * Takes a sentence for the program's own way of giving an answer, in whatever language. It must not be a complaint, the
 * usual sentence with something else in it, or the sentence for another answer.
 */
export function withOwnSentence(phrasing: Phrasing, sentence: string, answer: string | number, data: string): Phrasing {
  const wordsOf = (text: string): string => (text.match(/\p{L}{2,}/gu) ?? []).join(" ");
  const line = sentence.split("\n").findLast((each) => wordsOf(each) !== "");
  const isOwn =
    line !== undefined &&
    !isComplaint.test(line) &&
    !phrasing.usual.split("\n").some((usual) => wordsOf(usual) === wordsOf(line)) &&
    !phrasing.own.some(({ pattern }) => pattern.test(line)) &&
    (typeof answer === "string" || numbersIn(line.replace(asides, " ")).every((number) => number === answer));
  return isOwn ? { ...phrasing, own: [...phrasing.own, { pattern: wordedLike(line, data), answer }] } : phrasing;
}

function ownAnswersIn(sentence: string, { own }: Phrasing): (string | number)[] {
  return own
    .filter(({ pattern }) => sentence.split("\n").some((line) => pattern.test(line)))
    .map(({ answer }) => answer);
}

/** The first rule that finds anything decides. Finding nothing, or several things, is no answer. */
function soleReading<T>(rules: Record<string, () => T[]>): T | undefined {
  for (const rule of Object.values(rules)) {
    const [reading, another] = rule();
    if (reading !== undefined) return another === undefined ? reading : undefined;
  }
  return undefined;
}

/** The value that a sentence gives for a spot. `values` is every one that could be right. */
export function readValue(sentence: string, values: string, spot: Spot, phrasing: Phrasing): string | undefined {
  const isValue = (character: string): boolean => character.length === 1 && values.includes(character);
  const standalone = (text: string): string[] =>
    (text.match(/(?<![\p{L}\d]|\p{L}['’])\S(?![\p{L}\d])/gu) ?? []).filter(isValue);
  const alone = distinct(less(standalone(sentence), [...standalone(phrasing.usual), `${spot.x}`, `${spot.y}`]));
  const placed = phrasing.reader.answersIn(sentence);
  const withoutNumbers = (text: string): string => text.replace(/\d+/g, "");
  return soleReading({
    "its own sentence for an empty spot": () => ownAnswersIn(sentence, phrasing).map(String),
    "what stands where its value does": () => (placed.some(isValue) ? placed : []),
    "a value that stands alone": () => alone.filter((value) => value !== empty),
    "the sign for an empty spot, which beside a value is only a dash": () => alone,
    "words that say it is empty": () =>
      saysEmpty.test(sentence) && withoutNumbers(sentence) !== withoutNumbers(phrasing.usual) ? [empty] : [],
    "a value glued to a word by a forgotten space": () =>
      phrasing.usual === "" ? [] : less([...withoutNumbers(sentence)].filter(isValue), [...phrasing.usual]),
    "anything else in the value's place": () => placed,
  });
}

function numbersIn(text: string): number[] {
  return (text.match(/\d+(\.\d+)?/g) ?? []).map(Number);
}

const asides =
  /\d+\s*(x|by)\s*\d+|\b(out of|of|among)( the| all)? \d+|\/\s*\d+|[([]\s*\d+\s*[, ]\s*\d+\s*[)\]]|[\d.]+\s*%/gi;

/** The count that a sentence gives for a value, which may itself be a digit. */
export function readCount(sentence: string, value: string, phrasing: Phrasing): number | undefined {
  const counts = (numbers: number[]): number[] => distinct(less(numbers, numbersIn(value)));
  return soleReading({
    "its own sentence for none or for one": () => ownAnswersIn(sentence, phrasing).map(Number),
    "what stands where its count does": () => phrasing.reader.answersIn(sentence).map(Number),
    "a number that is no aside": () => counts(numbersIn(sentence.replace(asides, " "))),
    "a number in words": () =>
      numberWords.flatMap((words, count) => (new RegExp(`\\b(${words})\\b`, "i").test(sentence) ? count : [])),
    "any number but the one that was counted": () => counts(numbersIn(sentence)),
    "that one too": () => distinct(numbersIn(sentence)),
  });
}
