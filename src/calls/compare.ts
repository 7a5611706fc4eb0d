// Compares values as values. It runs in the grader, so a student's code has no say in it.
import type { Collection, Value } from "../model/calls.js";
import type { Comparison } from "../model/case.js";
import { groupBy } from "../model/group-by.js";
import { isCollection, itemsOf, numberIn } from "./values.js";

/** What a language cannot tell apart, where Python can. */
export interface Dialect {
  /** It is the language that calls are written in, so it has tuples, and returns nothing only where it says so. */
  isPython?: boolean;
  /** A number stands for true or false. */
  truthsAreNumbers?: boolean;
  /** The keys of a map may have become text. */
  keysAreText?: boolean;
  /** The names of exceptions that it has itself, and that a test can therefore ask of it exactly. */
  ownsException(name: string): boolean;
}

export type Leeway = Pick<Comparison, "absoluteTolerance" | "relativeTolerance" | "ignoreCase" | "anyOrder">;

/** A C float has seven digits, and the order of a sum changes the last of them. */
const usual = { relativeTolerance: 1e-6, absoluteTolerance: 1e-9 };

function sameNumber(actual: Value, expected: Value, leeway: Leeway): boolean {
  if (actual.kind === "whole" && expected.kind === "whole") return BigInt(actual.digits) === BigInt(expected.digits);
  const [own, right] = [numberIn(actual), numberIn(expected)];
  if (own === undefined || right === undefined) return false;
  if (!Number.isFinite(right)) return Object.is(own, right);
  // A large whole number is wrong if it is one out, however small a share that is.
  const relative = leeway.relativeTolerance ?? (expected.kind === "whole" ? 1e-15 : usual.relativeTolerance);
  return (
    Math.abs(own - right) <= Math.max(leeway.absoluteTolerance ?? usual.absoluteTolerance, relative * Math.abs(right))
  );
}

/** Whether two values are of one kind, whatever they hold. */
export function sameKind(actual: Value, expected: Value, { isPython, truthsAreNumbers }: Dialect): boolean {
  const kindOf = ({ kind }: Value): string =>
    kind === "real" ? "whole" : kind === "tuple" && !isPython ? "list" : kind;
  return (
    kindOf(actual) === kindOf(expected) || (!!truthsAreNumbers && expected.kind === "truth" && actual.kind === "whole")
  );
}

function inAnyOrder(actual: Value[], expected: Value[], same: (own: Value, right: Value) => boolean): boolean {
  // Equal items mostly look alike, which spares a search for each.
  const left = groupBy(actual, (item) => JSON.stringify(item));
  const unmatched = expected.filter((item) => !left.get(JSON.stringify(item))?.pop());
  const rest = [...left.values()].flat();
  return unmatched.every((right) => {
    const at = rest.findIndex((own) => same(own, right));
    return at >= 0 && rest.splice(at, 1).length > 0;
  });
}

function asKey(value?: Value): string | undefined {
  return value?.kind === "truth" ? String(value.value) : value && numberIn(value)?.toString();
}

function sameItems(actual: Collection, expected: Collection, dialect: Dialect, leeway: Leeway): boolean {
  if (actual.items.length !== expected.items.length) return false;
  const same = (own?: Value, right?: Value): boolean =>
    own !== undefined && right !== undefined && sameValue(own, right, dialect, { ...leeway, anyOrder: false });
  const sameKey = (own?: Value, right?: Value): boolean =>
    same(own, right) || (!!dialect.keysAreText && own?.kind === "text" && own.value === asKey(right));
  if (expected.kind === "map")
    return inAnyOrder(actual.items, expected.items, (own, right) => {
      const [[key, value], [rightKey, rightValue]] = [itemsOf(own), itemsOf(right)];
      return sameKey(key, rightKey) && same(value, rightValue);
    });
  if (expected.kind === "set" || (leeway.anyOrder && expected.kind === "list"))
    return inAnyOrder(actual.items, expected.items, same);
  return expected.items.every((right, at) => same(actual.items[at], right));
}

export function sameValue(actual: Value, expected: Value, dialect: Dialect, leeway: Leeway = {}): boolean {
  // As in doctest, True does for 1 and False for 0, which is also how a solution in C says them.
  if (actual.kind === "truth" && expected.kind === "whole") return expected.digits === String(Number(actual.value));
  if (!sameKind(actual, expected, dialect)) return false;
  if (isCollection(actual) && isCollection(expected)) return sameItems(actual, expected, dialect, leeway);
  if (actual.kind === "text" && expected.kind === "text")
    return leeway.ignoreCase
      ? actual.value.toLowerCase() === expected.value.toLowerCase()
      : actual.value === expected.value;
  if (expected.kind === "truth")
    return expected.value === (actual.kind === "truth" ? actual.value : numberIn(actual) !== 0);
  if (actual.kind === "object" && expected.kind === "object") return actual.shown === expected.shown;
  return expected.kind === "none" || sameNumber(actual, expected, leeway);
}
