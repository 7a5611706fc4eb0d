import type { Comparison } from "../model/case.js";

export type Tolerance = Pick<Comparison, "absoluteTolerance" | "relativeTolerance">;

/** A dash directly after a letter or a digit is a hyphen, and no sign. */
export const numberInText: RegExp = /(?:(?<![\p{L}\d])[+-])?(?:\d+(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:e[+-]?\d+)?/giu;
const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function hasTolerance({ absoluteTolerance, relativeTolerance }: Tolerance): boolean {
  return (absoluteTolerance ?? relativeTolerance) !== undefined;
}

/** A double holds only 15 digits, so the whole part is kept apart. */
function partsOf(number: string): [whole: bigint, fraction: number] {
  const [, sign, whole, fraction = ""] = /^([+-]?)(\d*)(\.\d*)?$/.exec(number) ?? [];
  if (whole === undefined) return [BigInt(Math.trunc(Number(number))), Number(number) % 1];
  return [BigInt(`${sign}0${whole}`), Number(`${sign}0${fraction}`)];
}

/** Whether two texts are numbers within a tolerance of each other, or without one, of equal value. */
export function isClose(actual: string, expected: string, tolerance: Tolerance): boolean {
  if (![actual, expected].every((text) => decimal.test(text) && Number.isFinite(Number(text)))) return false;
  const { absoluteTolerance = 0, relativeTolerance = 0 } = tolerance;
  const allowed = Math.max(absoluteTolerance, relativeTolerance * Math.abs(Number(expected)));
  const [[whole, fraction], [rightWhole, rightFraction]] = [partsOf(actual), partsOf(expected)];
  // The slack keeps a difference of exactly the tolerance from failing on binary rounding.
  return Math.abs(Number(whole - rightWhole) + (fraction - rightFraction)) <= allowed * (1 + 1e-9);
}

/** A text with each number that is close to the expected one in its place written as that one. */
export function withCloseNumbers(actual: string, expected: string, tolerance: Tolerance): string {
  if (!hasTolerance(tolerance)) return actual;
  if (isClose(actual, expected, tolerance)) return expected;
  const others = expected.matchAll(numberInText);
  return actual.replace(numberInText, (number) => {
    const right = others.next().value?.[0] ?? "";
    // Among other characters, two whole numbers may be parts of a name or a date.
    return /[.e]/i.test(number + right) && isClose(number, right, tolerance) ? right : number;
  });
}

/** A text with some of its numbers rounded the other way. */
export function withHalves(text: string, halves: Record<string, string>): string {
  return text.replace(numberInText, (number) => halves[number] ?? number);
}

/** Whether two texts differ, but only in the last places of their decimals, as two right calculations can. */
export function differsOnlyInRounding(actual: string, expected: string): boolean {
  const others = expected.matchAll(numberInText);
  const rounded = actual.replace(numberInText, (number) => {
    const right = others.next().value?.[0] ?? "";
    const decimals = right.split(".")[1]?.length;
    const tolerance = { absoluteTolerance: 10 ** -(decimals ?? 0), relativeTolerance: 1e-6 };
    return decimals && number.split(".")[1]?.length === decimals && isClose(number, right, tolerance) ? right : number;
  });
  return rounded !== actual && rounded.replace(/\s/g, "") === expected.replace(/\s/g, "");
}

/** An `int` of Java, C or C++ holds no more. */
export const largestInt: number = 2 ** 31 - 1;
