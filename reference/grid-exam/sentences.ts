import { empty } from "./solution.js";

/** What a program's sentences hold besides the answer. */
export interface Phrasing {
  /** Its answer for a filled spot, less the value. */
  filled: string;
  /** Its answer for an empty spot, with the numbers masked. */
  vacant?: string;
  /** What it says before a count. */
  countLeads: string[];
  /** What it says, with no number, of a value that is not there. */
  absent?: string;
}

export const noPhrasing: Phrasing = { filled: "", countLeads: [] };

const saysEmpty =
  /\b(nothing|empty|no|none|blank|vacant|unoccupied|unused|unset|free|dash)\b|n['’]t\b|\bnot\b(?! (a )?valid)/i;
const numberWords = [
  "zero|no|none|nothing|never|not|\\w+n['’]t",
  "one|once",
  "two|twice",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
];

export function masked(text: string): string {
  return text.replace(/\d+/g, "#");
}

/** A sentence without its numbers and values. */
export function skeletonOf(text: string): string {
  return masked(text).replace(/\b[A-Z]\b/g, "V");
}

function less<T>(items: T[], taken: T[]): T[] {
  const left = [...items];
  for (const item of taken) if (left.includes(item)) left.splice(left.indexOf(item), 1);
  return left;
}

/** The first rule that finds anything decides. Finding nothing, or several things, leaves the sentence unclear. */
function soleReading<T>(sentence: string, rules: Record<string, () => T[]>): T | string | undefined {
  if (sentence === "") return undefined;
  const readings = Object.values(rules).map((rule) => rule());
  const [reading, another] = readings.find((found) => found.length > 0) ?? [];
  return reading === undefined || another !== undefined ? sentence : reading;
}

function distinct<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/** The value that a sentence gives. Anything unclear comes back as the sentence itself, which matches no value. */
export function readValue(sentence: string, values: string, { vacant, filled }: Phrasing): string | undefined {
  const isValue = (character: string): boolean => values.includes(character) && !/\d/.test(character);
  const standalone = (text: string): string[] =>
    (text.match(/(?<![\p{L}\d]|\p{L}['’])\S(?![\p{L}\d])/gu) ?? []).filter(isValue);
  const alone = distinct(less(standalone(sentence), standalone(filled)));
  return soleReading(sentence, {
    "its own sentence for an empty spot": () => (masked(sentence) === vacant ? [empty] : []),
    "a value that stands alone": () => alone.filter((value) => value !== empty),
    "the sign for an empty spot, which beside a value is only a dash": () => alone,
    "words that say it is empty": () =>
      saysEmpty.test(sentence) && masked(sentence) !== masked(filled) ? [empty] : [],
    "a value glued to a word by a forgotten space": () =>
      filled === "" ? [] : less([...sentence].filter(isValue), [...filled]),
  });
}

/** The words before each number in a sentence, with values and other numbers masked. */
export function numbersIn(sentence: string): { lead: string; number: number }[] {
  return [...sentence.matchAll(/\d+(\.\d+)?/g)].map((match) => ({
    lead: skeletonOf(sentence.slice(0, match.index)),
    number: Number(match[0]),
  }));
}

const asides =
  /\d+\s*(x|by)\s*\d+|\b(out of|of|among)( the| all)? \d+|\/\s*\d+|[([]\s*\d+\s*[, ]\s*\d+\s*[)\]]|[\d.]+\s*%/gi;

/** The count that a sentence gives: the number where this program is known to put it, or else the only one there is. */
export function readCount(sentence: string, { countLeads, absent }: Phrasing): number | string | undefined {
  const all = numbersIn(sentence);
  const valuesOf = (found: { number: number }[]): number[] => distinct(found.map(({ number }) => number));
  return soleReading(sentence, {
    "its own sentence for none": () => (skeletonOf(sentence) === absent ? [0] : []),
    "the number after its usual words": () => valuesOf(all.filter(({ lead }) => countLeads.includes(lead))),
    "a number that is no aside": () => valuesOf(numbersIn(sentence.replace(asides, " "))),
    "a number in words": () =>
      numberWords.flatMap((words, count) => (new RegExp(`\\b(${words})\\b`, "i").test(sentence) ? count : [])),
    "any number": () => valuesOf(all),
  });
}
