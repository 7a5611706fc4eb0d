import { withoutSpace } from "../../../compare/text.js";
import type { Symptom } from "./symptom.js";

export const echoesInput: Symptom = {
  id: "echoes-input",
  title: "The input is printed back unchanged",
  message: (where) =>
    `Your program prints its input back in place of the answer, ${where}. Check that it prints what it has worked out, and not what it read.`,
  shows: ({ isComparable, input, expected }, all) =>
    isComparable &&
    withoutSpace(expected) !== withoutSpace(input) &&
    all.every((other) => withoutSpace(other.actual) === withoutSpace(other.input)),
  isBorneOut: (shownBy) => shownBy.length > 1,
};
