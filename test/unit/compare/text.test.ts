import { expect, test } from "vitest";
import { sameText } from "../../../src/compare/text.js";
import { GraderFault } from "../../../src/model/errors.js";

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
  [{ mode: "tokens", absoluteTolerance: 0.001 }, "9007199254740993120", "9007199254740993000", false],
  [{ mode: "tokens", absoluteTolerance: 0.001 }, "9007199254740993000.0001", "9007199254740993000", true],
  [{ mode: "tokens", absoluteTolerance: 0.01 }, "(0.667, $2.501) x=-0.999.", "(0.67, $2.50) x=-1.00.", true],
  [{ mode: "tokens", absoluteTolerance: 0.01 }, "(0.7,", "(0.67,", false],
  [{ mode: "tokens", absoluteTolerance: 0.01 }, "[0.67,", "(0.67,", false],
  [{ mode: "tokens", absoluteTolerance: 1 }, "room-2", "room-1", false],
  [{ mode: "default" }, "4-5\n", "4 -5\n", false],
  [{ mode: "default" }, "4-5\n", "4 - 5\n", true],
  [{ mode: "numbers" }, "$5.00", "-$5.00", false],
  [{ mode: "default", absoluteTolerance: 0.01 }, "mean 2.001", "mean 2", true],
  [{ mode: "default" }, "45 6\n", "4 56\n", false],
  [{ mode: "default" }, "4\t 56 ,x\n", "4 56, x\n", true],
  [{ mode: "default" }, '\x1b[1mcafe\u0301\x1b[0m\u00a0isn\'t "it"\n\x1b[0m', "café isn’t “it”\n", true],
  [{ mode: "default" }, "cafe\n", "café\n", false],
  [{ mode: "default", absoluteTolerance: 0.001 }, "mean:0.3333\n", "mean: 0.333333\n", true],
  [{ mode: "exact", trim: true }, "\na b\n", "a b", true],
  [{ mode: "exact", trim: true }, "a \nb", "a\nb", false],
  [{ mode: "lines" }, " *  \n***\n\n\n", " *\n***\n", true],
  [{ mode: "lines" }, "*\n***\n", " *\n***\n", false],
  [{ mode: "lines" }, "\na\n", "a\n", false],
  [{ mode: "lines" }, "a\n\nb\n", "a\nb\n", false],
  [{ mode: "numbers" }, "The sum is 7.0, of 2.", "7 2\n", true],
  [{ mode: "numbers" }, "7 2 0", "7 2\n", false],
  [{ mode: "numbers" }, "-7", "7\n", false],
  [{ mode: "numbers" }, "", "none\n", false],
  [{ mode: "contains" }, "Size? Total: 4\nBye", "Total: 4\n", true],
  [{ mode: "contains" }, "total: 4", "Total: 4\n", false],
  [{ mode: "contains", ignoreCase: true }, "total: 4", "Total: 4\n", true],
  [{ mode: "pattern" }, "It is 12\n", "\\d+$\n", true],
  [{ mode: "pattern" }, "\\d+$\n", "\\d+$\n", false],
])("comparing by %j: %j against %j", (comparison, actual, expected, same) => {
  expect(sameText(actual, expected, comparison)).toBe(same);
});

test("a pattern that would take years is the grader's fault, and no wrong answer", () => {
  expect(() => sameText(`${"a".repeat(60)}!`, "^(a+)+$", { mode: "pattern" })).toThrow(GraderFault);
});
