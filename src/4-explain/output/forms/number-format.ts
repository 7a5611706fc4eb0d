import { isClose } from "../../../compare/numbers.js";
import { isNumber, type Token } from "../../../compare/tokens.js";

/** A number that was printed, and the one that is expected in its place. */
export type NumberPair = [actual: string, expected: string];

export const numberFormat = {
  id: "number-format",
  title: "Numbers are written in another form",
  advice: "Write each number just as the expected output does.",
} as const;

const decimalsOf = (number: string): number => (/e/i.test(number) ? 20 : (number.split(".")[1]?.length ?? 0));
const hasLeadingZero = (number: string): boolean => /^[+-]?0\d/.test(number);
const isShorter = ([actual, expected]: NumberPair): boolean => decimalsOf(actual) < decimalsOf(expected);
const withThousands = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const withoutCommas = (number: string): string => number.replaceAll(",", withThousands.test(number) ? "" : ".");
const isEqual = ([actual, expected]: NumberPair): boolean =>
  isClose(withoutCommas(actual), withoutCommas(expected), {});

/** Makes one token of 1,234.50 or 2,5 where the other text has that number. Anywhere else such a comma divides two. */
export function withCommasInNumbers(tokens: Token[], others: Token[]): Token[] {
  const known = new Set(others.flatMap(({ text }) => (isNumber(text) ? Number(text) : [])));
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    let end = at + 1;
    const goesOn = (): boolean =>
      tokens[end]?.text === "," &&
      tokens[end]?.gap === "" &&
      tokens[end + 1]?.gap === "" &&
      isNumber(tokens[end + 1]?.text ?? "");
    while (isNumber(tokens[at]?.text ?? "") && goesOn()) end += 2;
    const run = tokens.slice(at, end);
    const text = run.map((token) => token.text).join("");
    if (run.length > 1 && known.has(Number(withoutCommas(text)))) result.push({ gap: run[0]?.gap ?? "", text });
    else for (const token of run) result.push(token);
    at = end;
  }
  return result;
}

/** The expected number is the printed one rounded, so no digit of it is lost. Rounding to a whole number is an answer of its own. */
function isRounded([actual, expected]: NumberPair): boolean {
  const decimals = decimalsOf(expected);
  return (
    decimals > 0 &&
    decimalsOf(actual) > decimals &&
    isClose(actual, expected, { absoluteTolerance: 0.5 * 10 ** -decimals })
  );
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
    return isCut && !isEqual(pair);
  });
  const typesZeros = inputs.flat().some(({ text }) => hasLeadingZero(text));
  const inPlace = (place: number): NumberPair[] => tests.flatMap((pairs) => pairs.slice(place, place + 1));
  // Where the tests round to different places, the rounding is the task.
  const roundsAlike = (place: number): boolean =>
    new Set(inPlace(place).flatMap((pair) => (!isEqual(pair) && isRounded(pair) ? decimalsOf(pair[1]) : []))).size <= 1;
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
