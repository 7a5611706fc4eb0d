import { isStartOf, type Symptom } from "./symptom.js";

export const outputGoesOn: Symptom = {
  id: "output-goes-on",
  title: "The output goes on too long",
  message: (where) => `Your output starts with all that is expected, and then has more, ${where}.`,
  advice: ({ hasLoop, hasBranch }) => [
    [true, "Find the line that prints the rest."],
    [hasLoop, "If it is in a loop, check where that stops."],
    [hasBranch, "If it is under a condition, check when that is true."],
  ],
  shows: ({ isComparable, actual, expected }) => isComparable && isStartOf(expected, actual),
};
