import { isClose } from "../../../compare/numbers.js";
import { isNumber, type Token } from "../../../compare/tokens.js";

/** A number that was printed, and the one that is expected in its place. */
export type NumberPair = [actual: string, expected: string];

export const numberFormat = {
  id: "number-format",
  title: "Numbers are written in another form",
  advice: "Print each number with as many digits as the handout shows.",
} as const;

const decimalsOf = (number: string): number => (/e/i.test(number) ? 20 : (number.split(".")[1]?.length ?? 0));
const hasLeadingZero = (number: string): boolean => /^[+-]?0\d/.test(number);
const isShorter = ([actual, expected]: NumberPair): boolean => decimalsOf(actual) < decimalsOf(expected);

/** The same value, or one rounded to the other. Rounding to a whole number is an answer of its own. */
function isSameValue([actual, expected]: NumberPair): boolean {
  const decimals = Math.min(decimalsOf(actual), decimalsOf(expected));
  const isRounded = decimals > 0 && decimalsOf(actual) !== decimalsOf(expected);
  return isClose(actual, expected, { absoluteTolerance: isRounded ? 0.5 * 10 ** -decimals : 0 });
}

/** Empty unless both hold equally many numbers. */
export function numberPairs(actual: Token[], expected: Token[]): NumberPair[] {
  const [own = [], right = []] = [actual, expected].map((tokens) => tokens.map(({ text }) => text).filter(isNumber));
  return own.length === right.length ? own.map((number, at) => [number, right[at] ?? ""]) : [];
}

/** Learns from all tests which numbers are only written differently. */
export function sameNumberTest(pairs: NumberPair[], inputs: Token[][]): (pair: NumberPair) => boolean {
  // Where 8.60 comes out as 8, the 4 for 4.00 in another test is right by luck.
  const losesDigits = pairs.some(
    (pair) =>
      isShorter(pair) && !isSameValue(pair) && isClose(...pair, { absoluteTolerance: 10 ** -decimalsOf(pair[0]) }),
  );
  // Where the input has leading zeros, dropping them may be the task.
  const typesZeros = inputs.flat().some(({ text }) => hasLeadingZero(text));
  return (pair) =>
    pair[0] !== pair[1] &&
    isSameValue(pair) &&
    !(losesDigits && isShorter(pair)) &&
    !(typesZeros && hasLeadingZero(pair[0]));
}
