import { isStartOf, type Symptom } from "./symptom.js";

export const outputCutShort: Symptom = {
  id: "output-cut-short",
  title: "The output stops too early",
  message: (where) =>
    `Your output is right as far as it goes, but its end is missing, ${where}. ` +
    "Check where your loop stops, and whether the last value still has to be printed after it.",
  shows: ({ isComparable, actual, expected }) => isComparable && isStartOf(actual, expected),
};
