import { expect, test } from "vitest";
import { sameText } from "../../../src/compare/text.js";

test.each([
  [{ mode: "default" }, "a  b\n\n\nc ", "ab\nc\n", true],
  [{ mode: "default" }, "a\nb\n", "a b\n", false],
  [{ mode: "default" }, "A\n", "a\n", false],
  [{ mode: "default" }, "a\0\n", "a\n", false],
  [{ mode: "exact" }, "a", "a\n", false],
  [{ mode: "tokens" }, "1\n2", "1 2\n", true],
  [{ mode: "tokens" }, "12", "1 2", false],
  [{ mode: "tokens" }, "1.0", "1", false],
  [{ mode: "tokens", absoluteTolerance: 0.1 }, "1.1 x", "1.0 x", true],
  [{ mode: "tokens", absoluteTolerance: 0.1 }, "1.11", "1.0", false],
  [{ mode: "tokens", relativeTolerance: 0.01 }, "1.005e3", "1000", true],
  [{ mode: "tokens", absoluteTolerance: 9 }, "NaN", "1", false],
])("comparing by %j: %j against %j", (comparison, actual, expected, same) => {
  expect(sameText(actual, expected, comparison)).toBe(same);
});
