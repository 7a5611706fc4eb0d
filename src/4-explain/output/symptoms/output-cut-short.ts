import { isStartOf, type Symptom } from "./symptom.js";

export const outputCutShort: Symptom = {
  id: "output-cut-short",
  title: "The output stops too early",
  message: (where) => `Your output is right as far as it goes, but its end is missing, ${where}.`,
  advice: ({ hasLoop }) => [
    [hasLoop, "If a loop prints it, check where that stops, and whether something still has to be printed after it."],
    [!hasLoop, "Find the line that should print the rest, and check that it runs for this input."],
  ],
  shows: ({ isComparable, actual, expected }) => isComparable && isStartOf(actual, expected),
};
