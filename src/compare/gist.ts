import { createHash } from "node:crypto";
import type { Comparison } from "../model/case.js";
import { hasTolerance, numberInText, type Tolerance, withCloseNumbers } from "./numbers.js";
import { asSeen, withoutSpace, withSignsAtNumbers } from "./text.js";

/** A longer text is taken in pieces that end with a line, so that it is never copied whole. */
const pieceLength = 100_000;
const piece = new RegExp(`[^]{1,${pieceLength}}.*`, "g");
/** How Python, C and Java print an object or a pointer. It changes from run to run. */
const address = /0x[\da-f]{6,}|(?<=[\w;])@[\da-f]{6,8}\b/g;

/** A number's value, to the decimal place that is nearest to the tolerance. */
function roughly(number: string, { absoluteTolerance = 0, relativeTolerance = 0 }: Tolerance): string {
  const value = Number(number);
  const allowed = Math.max(absoluteTolerance, relativeTolerance * Math.abs(value));
  if (!(allowed > 0 && Number.isFinite(allowed))) return String(value);
  const step = 10 ** Math.round(Math.log10(allowed));
  return String(Math.round(value / step) * step);
}

/**
 * A hash of what a wrong text says. White space, looks that are alike on a screen, and whatever else the comparison
 * leaves free are no part of it.
 */
export function gistOf(actual: string, expected: string, comparison: Comparison): string {
  const { mode, ignoreCase } = comparison;
  const onlyNumbers = mode === "numbers" && /\d/.test(expected);
  const mayBeAnswers = expected.search(address) >= 0;
  const hash = createHash("sha256");
  const whole = actual.length <= pieceLength ? withCloseNumbers(actual, expected, comparison) : actual;
  for (const [own] of whole.matchAll(piece)) {
    let text = mayBeAnswers ? asSeen(own) : asSeen(own).replace(address, "");
    if (onlyNumbers)
      text = (withSignsAtNumbers(text).match(numberInText) ?? [])
        .map((each) => `${roughly(each, comparison)};`)
        .join("");
    else if (hasTolerance(comparison)) text = text.replace(numberInText, (each) => roughly(each, comparison));
    hash.update(withoutSpace(ignoreCase ? text.toLowerCase() : text));
  }
  return hash.digest("hex");
}
