import { numberInText } from "../../../compare/numbers.js";
import { withoutSpace } from "../../../compare/text.js";
import type { NumberPair } from "../forms/number-format.js";
import type { Failure } from "./symptom.js";

/** The numbers that an output writes differently. There are none unless all the text around them is right. */
export function wrongNumbersIn({ isComparable, actual, expected }: Failure): NumberPair[] {
  const frameOf = (text: string): string => withoutSpace(text.replace(numberInText, "#"));
  if (!isComparable || frameOf(actual) !== frameOf(expected)) return [];
  const right = expected.match(numberInText) ?? [];
  return (actual.match(numberInText) ?? []).flatMap((own, at): NumberPair[] =>
    own === right[at] ? [] : [[own, right[at] ?? ""]],
  );
}

/** Whether an output has wrong numbers, and each of them is wrong in one way. */
export function allWrongNumbers(failure: Failure, areSo: (pair: NumberPair) => boolean): boolean {
  const pairs = wrongNumbersIn(failure);
  return pairs.length > 0 && pairs.every(areSo);
}
