import type { Symptom } from "./symptom.js";
import { allWrongNumbers } from "./wrong-numbers.js";

export const numberTooLarge: Symptom = {
  id: "number-too-large",
  title: "A number is too large for its type",
  message: (where) =>
    `A number does not fit into an int and wraps round, ${where}. An int holds no more than about two thousand million.`,
  shows: (failure) =>
    allWrongNumbers(
      failure,
      ([own, right]) => /^-?\d{10,}$/.test(right) && own === String(BigInt.asIntN(32, BigInt(right))),
    ),
};
