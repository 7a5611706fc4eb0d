import { empty } from "./solution.js";

/** What a program's sentences hold besides the answer. */
export interface Phrasing {
  /** Its answer for a filled spot, less the value. */
  filled: string;
  /** Its answer for an empty spot, with the numbers masked. */
  vacant?: string;
  /** Numbers that it prints with every count. */
  constants: number[];
}

export const noPhrasing: Phrasing = { filled: "", constants: [] };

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

export function numbersIn(sentence: string): number[] {
  const asides =
    /\d+\s*(x|by)\s*\d+|\b(out of|of|in|among|across)( the| all)? \d+|\/\s*\d+|[([]\s*\d+\s*[, ]\s*\d+\s*[)\]]|[\d.]+\s*%/gi;
  const numbers = sentence.replace(asides, (aside) =>
    /^of/i.test(aside) && /(count|total|number) of \d/i.test(sentence) ? aside : " ",
  );
  return (numbers.match(/\d+(\.\d+)?/g) ?? []).map(Number);
}

export function readCount(sentence: string, { constants }: Phrasing): number | string | undefined {
  if (sentence === "") return undefined;
  const numbers = new Set(less(numbersIn(sentence), constants));
  const spelled = numberWords.flatMap((words, count) =>
    new RegExp(`\\b(${words})\\b`, "i").test(sentence) ? count : [],
  );
  const [count, another] = numbers.size > 0 ? numbers : spelled;
  return count === undefined || another !== undefined ? sentence : count;
}
