import { squeeze } from "../../../compare/squeeze.js";
import { withoutSpace } from "../../../compare/text.js";
import type { Symptom } from "./symptom.js";

export const onlySpacing: Symptom = {
  id: "only-spacing",
  title: "Only spaces or line breaks differ",
  message: (where) =>
    `Your output has the right characters in the right order, but its spaces or line breaks differ, ${where}. That difference counts.`,
  shows({ isComparable, actual, expected }) {
    // In a drawing, marks that stand on other lines make another picture.
    const read = /[\p{L}\d]/u.test(expected) ? withoutSpace : squeeze;
    return isComparable && actual !== expected && read(actual) === read(expected);
  },
};
