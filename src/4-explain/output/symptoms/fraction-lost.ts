import type { Symptom } from "./symptom.js";
import { allWrongNumbers, wrongNumbersIn } from "./wrong-numbers.js";

export const fractionLost: Symptom = {
  id: "fraction-lost",
  title: "What comes after the decimal point is lost",
  message: (where) =>
    `Your program gives only the whole part of a number, ${where}. ` +
    "Look for a division of two whole numbers, or a place where the value is turned into a whole number.",
  shows: (failure) =>
    allWrongNumbers(
      failure,
      ([own, right]) =>
        right.includes(".") && [Math.trunc, Math.floor].some((cut) => cut(Number(right)) === Number(own)),
    ),
  // A sum that is a little too low also comes out as the whole part now and then.
  isBorneOut: (shownBy, all) =>
    shownBy.filter((failure) => wrongNumbersIn(failure).some(([, right]) => !Number.isInteger(Number(right)))).length >
      1 && all.flatMap(wrongNumbersIn).every(([own]) => Number.isInteger(Number(own))),
};
