import { type Symptom, wordsOf } from "./symptom.js";

function isShuffled(own: string[], right: string[]): boolean {
  return own.join("\n") !== right.join("\n") && own.toSorted().join("\n") === right.toSorted().join("\n");
}

export const wrongOrder: Symptom = {
  id: "wrong-order",
  title: "The right values come in the wrong order",
  message: (where) =>
    `Your program prints the expected values or lines, but in another order, ${where}. Check which of them it prints first.`,
  shows: ({ isComparable, actual, expected }) =>
    isComparable &&
    // Any wrong drawing is the right one's marks in another order.
    /[\p{L}\d]/u.test(expected) &&
    isShuffled(wordsOf(actual), wordsOf(expected)),
};
