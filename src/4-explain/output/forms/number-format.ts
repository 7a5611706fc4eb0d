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
const isEqual = (pair: NumberPair): boolean => isClose(...pair, {});

/** One is the other rounded. Rounding to a whole number is an answer of its own, and few decimals can hide an error. */
function isRounded([actual, expected]: NumberPair): boolean {
  const [own, right] = [decimalsOf(actual), decimalsOf(expected)];
  const decimals = Math.min(own, right);
  const showsEnough = decimals > 0 && own !== right && own >= Math.min(right - 1, 2);
  return showsEnough && isClose(actual, expected, { absoluteTolerance: 0.5 * 10 ** -decimals });
}

/** Empty unless both hold equally many numbers. */
export function numberPairs(actual: Token[], expected: Token[]): NumberPair[] {
  const [own = [], right = []] = [actual, expected].map((tokens) => tokens.map(({ text }) => text).filter(isNumber));
  return own.length === right.length ? own.map((number, at) => [number, right[at] ?? ""]) : [];
}

/** Whether the number in some place of an output is only written differently. */
export type SameNumber = (pair: NumberPair, place: number) => boolean;

/** Learns that from the pairs of all tests, and from their inputs. */
export function sameNumberTest(tests: NumberPair[][], inputs: Token[][]): SameNumber {
  // Where 8.60 comes out as 8, the 4 for 4.00 in another test is right by luck.
  const losesDigits = tests.flat().some((pair) => {
    const isCut = isShorter(pair) && isClose(...pair, { absoluteTolerance: 10 ** -decimalsOf(pair[0]) });
    return isCut && !isEqual(pair) && !isRounded(pair);
  });
  const typesZeros = inputs.flat().some(({ text }) => hasLeadingZero(text));
  const inPlace = (place: number): NumberPair[] => tests.flatMap((pairs) => pairs.slice(place, place + 1));
  // Where the tests round to different places, the rounding is the task.
  const roundsAlike = (place: number): boolean =>
    new Set(
      inPlace(place).flatMap((pair) =>
        !isEqual(pair) && isRounded(pair) && !isShorter(pair) ? decimalsOf(pair[1]) : [],
      ),
    ).size <= 1;
  // So is dropping zeros that were typed, or that fill no fixed width.
  const isPadding = (number: string, place: number): boolean =>
    !typesZeros &&
    inPlace(place).every(([other]) =>
      hasLeadingZero(other) ? other.length === number.length : other.length >= number.length,
    );
  return (pair, place) =>
    pair[0] !== pair[1] &&
    (isEqual(pair) || (isRounded(pair) && roundsAlike(place))) &&
    !(losesDigits && isShorter(pair)) &&
    (!hasLeadingZero(pair[0]) || isPadding(pair[0], place));
}
