import { numberIn, whole } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { between, type Draw, type Mood, oneOf } from "../values.js";
import { isAsserted, leastFor, limitsFor, mayBeNegative, mayBeZero, type Place } from "./clues.js";

export interface Numbers {
  kind: "number";
  seen: number[];
  /** Zero for whole numbers. */
  decimals: number;
  least: number;
  greatest: number;
  /** Most draws stay under this, so that a test is easy to read. */
  usual: number;
  /** Where answers are likely to turn. */
  marks: number[];
}

/** Months, hours, minutes and percentages end at these, and a solution seldom says so. */
const walls = [12, 23, 59, 100];

export const wallAbove = (size: number): number => walls.find((wall) => wall >= size) ?? Math.ceil(1.5 * size);

export function numbersOf(samples: Value[], place: Place): Numbers {
  const seen = samples.flatMap((each) => numberIn(each) ?? []);
  const reals = samples.filter(({ kind }) => kind === "real");
  const decimals = Math.min(3, Math.max(0, ...reals.map((each) => String(numberIn(each)).split(".")[1]?.length ?? 1)));
  const [lowest, highest] = [Math.min(...seen), Math.max(...seen)];
  const size = Math.max(highest, -lowest);
  const constants = place.clues.numbers.filter((number) => Math.abs(number) <= 1000 * Math.max(size, 10));
  const isOpen = place.reach === "bold" || (place.reach === "likely" && isAsserted(place));
  const limits = limitsFor(place).filter((limit) => limit <= 1000 * Math.max(size, 10));
  const step = 10 ** -decimals;
  const usual =
    place.reach === "within" ? size : isOpen ? Math.max(2 * size, 15, ...limits) : wallAbove(Math.max(size, ...limits));
  const farthest = isOpen ? Math.max(usual, ...constants.map((number) => Math.ceil(1.2 * number) + 1)) : usual;
  const floor =
    lowest < 0 || mayBeNegative(place)
      ? Math.min(-usual, ...(isOpen ? constants.map((number) => number - 1) : []))
      : Math.min(lowest, Math.max(mayBeZero(place) ? 0 : 1, isOpen ? 0 : leastFor(place)));
  // What looks like a year stays one.
  const isYear = !isOpen && lowest >= 1500 && highest <= 2100;
  const [least, greatest] = place.reach === "within" ? [lowest, highest] : isYear ? [1600, 2400] : [floor, farthest];
  const multiples = constants.flatMap((number) =>
    number > 2 ? [1, 2, 3].map((times) => number * (Math.floor(highest / number) + times - 2)) : [],
  );
  const marks = [
    least,
    least + step,
    greatest,
    0,
    1,
    ...multiples,
    ...constants.flatMap((number) => [number, number, number - step, number + step]),
  ];
  return {
    kind: "number",
    seen,
    decimals,
    least,
    greatest,
    usual: Math.max(usual, least),
    marks: marks.filter((mark) => mark >= least && mark <= greatest),
  };
}

export function numberValue({ decimals }: Numbers, number: number): Value {
  return decimals > 0 ? { kind: "real", value: Number(number.toFixed(decimals)) + 0 } : whole(Math.round(number));
}

export function drawNumber(draw: Draw, domain: Numbers, mood: Mood): Value {
  const { seen, least, greatest, usual, marks, decimals } = domain;
  if (between(draw, 0, 9) < (mood === "ends" ? 6 : 1)) return numberValue(domain, oneOf(draw, marks));
  const like = oneOf(draw, seen);
  const ranges: Partial<Record<Mood, [number, number]>> = {
    low: least < 0 ? [-usual, -(10 ** -decimals)] : [least, least + usual / 4],
    near: Math.abs(like) < 4 ? [like - 1, like + 1] : [like - 3, like + 3],
    small: [Math.max(least, 0), Math.max(least, 0) + 4],
    ties: [0, usual],
    ends: [least, greatest],
  };
  // In a range of many sizes, an even draw would give only the largest.
  const most = Math.min(usual, oneOf(draw, [usual, usual, Math.max(12, Math.abs(like)), 2 * Math.abs(like) + 1]));
  const [low, high] = ranges[mood] ?? [between(draw, 0, 1) * -most, most];
  const scale = between(draw, 0, 3) > 0 ? 10 ** decimals : 1;
  const [min, max] = [Math.ceil(Math.max(low, least) * scale), Math.floor(Math.min(high, greatest) * scale)];
  const isDrawable = min <= max && Number.isSafeInteger(max - min);
  return numberValue(domain, isDrawable ? between(draw, min, max) / scale : like);
}

/** Often the aim or the number after it. Else any, since a boundary may show only where the other values are large. */
export function numberAround(draw: Draw, domain: Numbers, aim: number): Value {
  const near = aim + oneOf(draw, [0, 0, 1]);
  const isAimed = near >= domain.least && near <= domain.greatest && between(draw, 0, 2) > 0;
  const [least, most] = [Math.max(domain.least, -domain.usual), Math.min(domain.greatest, domain.usual)];
  return numberValue(domain, isAimed ? near : least + ((most - least) * between(draw, 0, 1000)) / 1000);
}

/** Numbers nearer to zero, of the same sign, the boldest first. */
export function smallerNumbers(domain: Numbers, value: Value): Value[] {
  const number = numberIn(value) ?? 0;
  const target = number < 0 ? -1 : domain.least <= 0 ? 0 : 1;
  const steps = [
    target,
    target + Math.sign(number),
    Math.trunc(number / 2),
    Math.trunc(number),
    number - Math.sign(number),
  ];
  const isSmaller = (each: number): boolean =>
    Math.abs(each) < Math.abs(number) && Math.abs(each) >= Math.abs(target) && each * number >= 0;
  return [...new Set(steps.filter(isSmaller))].map((each) => numberValue(domain, each));
}
