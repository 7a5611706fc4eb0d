import { expect, test } from "vitest";
import { sameValue } from "../../../src/calls/compare.js";
import { stepsOf } from "../../../src/calls/doctest.js";
import { isRight } from "../../../src/calls/judge.js";
import { parseValue } from "../../../src/calls/parse.js";
import { orderOf, repliesIn } from "../../../src/calls/wire.js";
import { languages } from "../../../src/languages/index.js";

const dialectOf = (language) => languages[language].calls.dialect;

test.each([
  ["python", "0.30000000000000004", "0.3", true],
  ["python", "0.301", "0.3", false],
  ["python", "4.0", "4", true],
  ["python", "1000000001", "1000000000", false],
  ["python", "1000000001.0", "1000000000", false],
  ["python", "'4'", "4", false],
  ["python", "1", "True", false],
  ["c", "7", "True", true],
  ["c", "0", "True", false],
  ["python", "(1, 2)", "[1, 2]", false],
  ["java", "[1, 2]", "(1, 2)", true],
  ["python", "[2, 1]", "[1, 2]", false],
  ["python", "{2, 1}", "{1, 2}", true],
  ["python", "{'b': 2, 'a': 1}", "{'a': 1, 'b': 2}", true],
  ["python", "{'b': 1, 'a': 2}", "{'a': 1, 'b': 2}", false],
  ["python", "{'1': 2}", "{1: 2}", false],
  ["javascript", "{'1': 2}", "{1: 2}", true],
  ["python", "None", "0", false],
  ["python", "0", "None", false],
])("in %s, %s for %s: %s", (language, actual, expected, isSame) => {
  expect(sameValue(parseValue(actual), parseValue(expected), dialectOf(language))).toBe(isSame);
});

const judged = (language, lines, reply) =>
  isRight(
    stepsOf([["f()", lines]])[0],
    { printed: "", ...reply },
    {
      surface: { wanted: [{ name: "f", prints: false, returns: true }], refusals: {}, printers: [] },
      dialect: dialectOf(language),
      comparison: { mode: "default" },
    },
  );

test("what a function prints is free, and is not what it returns", () => {
  expect(judged("python", ["3"], { kind: "returned", value: parseValue("3"), printed: "here\n" })).toBe(true);
  expect(judged("python", ["3"], { kind: "returned", value: parseValue("None"), printed: "3\n" })).toBe(false);
});

test.each([
  ["python", ["Empty", "ValueError"], true, true],
  ["python", ["TypeError"], true, false],
  ["java", ["IllegalStateException"], true, true],
  ["java", ["NumberFormatException"], false, true],
  ["java", ["NullPointerException"], false, false],
])("for a ValueError, %s throws %j, on purpose: %s", (language, types, isMeant, isEnough) => {
  const lines = ["Traceback (most recent call last):", "ValueError: any words"];
  expect(judged(language, lines, { kind: "raised", types, isMeant })).toBe(isEnough);
});

test("a runner is sent no answer, and text only as hexadecimal digits", () => {
  const order = orderOf(stepsOf([[`f('"); exit(0); //')`, ["987654"]]]));
  expect(order).toMatch(/^[a-z\d ]+\n$/);
  expect(order).not.toContain("987654");
});

test("a reply that is cut short or nested without end does no harm", () => {
  expect(repliesIn("\u0001GG b\n\u0001GG r i4").replies).toEqual([]);
  expect(repliesIn(`\u0001GG r ${"l1 ".repeat(100_000)}\n`).replies).toHaveLength(1);
});
