// Short descriptions of an input, of which one may fit exactly the inputs that a program fails.
import { numberInText } from "../../compare/numbers.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { driverOf } from "../output/echoes.js";

/** What a case gives a program. */
export interface Given {
  text: string;
  /** It is calls, and not typed lines. */
  isCall: boolean;
}

interface Feature {
  /** It completes "whenever". */
  words: string;
  holds(given: Given, numbers: number[]): boolean;
}

const typed =
  (test: (text: string, numbers: number[]) => boolean): Feature["holds"] =>
  ({ text, isCall }, numbers) =>
    !isCall && test(text, numbers);
const called =
  (pattern: RegExp): Feature["holds"] =>
  ({ text, isCall }) =>
    isCall && pattern.test(text);

/** The plainest first. */
const features: Feature[] = [
  { words: "the list is empty", holds: called(/[(,]\s*\[\s*\]/) },
  { words: "the list or tuple is empty", holds: called(/[(,]\s*(\[\s*\]|\(\s*\))/) },
  { words: "the text is empty", holds: called(/[(,]\s*(""|'')\s*[,)]/) },
  { words: "the list has one element", holds: called(/[(,]\s*\[[^,[\]]+\]/) },
  { words: "the input is empty", holds: typed((text) => text.trim() === "") },
  { words: "the input starts with 0", holds: typed((text) => /^\s*0\s/.test(`${text} `)) },
  { words: "the input starts with the number 1", holds: typed((text) => /^\s*1\s/.test(`${text} `)) },
  { words: "the input has a negative number", holds: (_, numbers) => numbers.some((number) => number < 0) },
  {
    words: "every number after the first is negative",
    holds: typed((_, [, ...rest]) => rest.length > 0 && rest.every((number) => number < 0)),
  },
  { words: "the input has a 0", holds: (_, numbers) => numbers.includes(0) },
  { words: "the input has a number with a fraction", holds: (_, numbers) => !numbers.every(Number.isInteger) },
  { words: "the input has the same number twice", holds: (_, numbers) => new Set(numbers).size < numbers.length },
  { words: "the input has an empty line", holds: typed((text) => /^\n|\n\n/.test(text)) },
  { words: "the input has a capital letter", holds: typed((text) => /\p{Lu}/u.test(text)) },
  { words: "the input has two spaces in a row", holds: typed((text) => text.includes("  ")) },
  { words: "the input has a space", holds: typed((text) => text.includes(" ")) },
  { words: "the input has more than one line", holds: typed((text) => text.trimEnd().includes("\n")) },
  {
    words: "the input is an odd number",
    holds: typed((_, numbers) => numbers.length === 1 && Math.abs((numbers[0] ?? 0) % 2) === 1),
  },
  {
    words: "the input is an even number",
    holds: typed((_, numbers) => numbers.length === 1 && (numbers[0] ?? 1) % 2 === 0),
  },
];

const [leastFailed, leastPassed] = [2, 3];

/** Nothing where a case gives more than one text, or is a unit test, which also holds its answers. */
export function givenIn(kase: NamedCase): Given | undefined {
  if (kase.test || kase.args || Object.keys(kase.files).length > 0) return undefined;
  if (kase.steps) return { text: kase.input.join("\n"), isCall: true };
  const { from = "", to = "" } = kase.call ?? {};
  const driver = driverOf(kase)
    .replace(from, () => to)
    .replace(/^\s*(from|import|#|\/\/).*\n/gm, "");
  return driver === ""
    ? { text: typedText(kase), isCall: false }
    : kase.input.length === 0
      ? { text: driver, isCall: true }
      : undefined;
}

/** The words for what all the failed inputs have, and none of the others. */
export function featureOf(failed: Given[], passed: Given[]): string | undefined {
  if (failed.length < leastFailed || passed.length < leastPassed) return undefined;
  const has =
    ({ holds }: Feature) =>
    (given: Given): boolean =>
      holds(given, given.text.match(numberInText)?.map(Number) ?? []);
  return features.find((feature) => failed.every(has(feature)) && !passed.some(has(feature)))?.words;
}
