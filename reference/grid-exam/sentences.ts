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

/** The value that a sentence gives. Anything unclear comes back as the sentence itself, which matches no value. */
export function readValue(sentence: string, values: string, phrasing: Phrasing): string | undefined {
  if (sentence === "") return undefined;
  if (masked(sentence) === phrasing.vacant) return empty;
  const isValue = (character: string): boolean => values.includes(character) && !/\d/.test(character);
  const standalone = (text: string): string[] =>
    (text.match(/(?<![\p{L}\d]|\p{L}['’])\S(?![\p{L}\d])/gu) ?? []).filter(isValue);
  const found = new Set(less(standalone(sentence), standalone(phrasing.filled)));
  if (found.size > 1) found.delete(empty);
  if (found.size === 0 && saysEmpty.test(sentence) && masked(sentence) !== masked(phrasing.filled)) return empty;
  // A forgotten space glues the value to a word: "Kis at spot 1 1".
  const glued = phrasing.filled === "" ? [] : less([...sentence].filter(isValue), [...phrasing.filled]);
  const [value, another] = found.size > 0 ? found : glued;
  return value === undefined || another !== undefined ? sentence : value;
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
  if (sentence === "") return undefined;
  if (skeletonOf(sentence) === absent) return 0;
  const all = numbersIn(sentence);
  const known = all.filter(({ lead }) => countLeads.includes(lead));
  const spelled = numberWords.flatMap((words, count) =>
    new RegExp(`\\b(${words})\\b`, "i").test(sentence) ? count : [],
  );
  const readings = [known, numbersIn(sentence.replace(asides, " "))].map((found) => found.map(({ number }) => number));
  const [count, another] = new Set(
    [...readings, spelled, all.map(({ number }) => number)].find((found) => found.length > 0),
  );
  return count === undefined || another !== undefined ? sentence : count;
}
