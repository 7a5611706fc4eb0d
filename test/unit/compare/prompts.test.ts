import { expect, test } from "vitest";
import { readingsWithoutPrompts } from "../../../src/compare/prompts.js";

test.each([
  ["an unfinished line", ["N? ", "A: ", "7\n"], true],
  ["a question on its own line", ["How many?\n", "Enter one\n", "7\n"], true],
  ["a full-width colon", ["数：\n", "数：\n", "7\n"], true],
  ["plain words before every read", ["Dame un número\n", "Dame otro más\n", "7\n"], true],
  ["a running total", ["Dame un número\n", "Total so far 3\n", "7\n"], false],
  ["an early answer, in a program with no prompts", ["", "Not found\n", "7\n"], false],
  ["a complaint", ["Please wait\n", "Error: invalid number\n", "7\n"], false],
  ["a label on the answer", ["N? ", "A: ", "Sum: 7\n"], false],
])("%s: %j reads as the answer alone: %s", (_, pieces, reads) => {
  const turns = pieces.map((printed) => ({ printed }));
  expect([...readingsWithoutPrompts({ turns })].includes("7\n")).toBe(reads);
});

test("the prompt that meets the end of the input is one too", () => {
  const turns = [{ printed: "N: " }, { printed: "N: 7\n" }];
  expect([...readingsWithoutPrompts({ turns, waitedAtEnd: 3 })]).toContain("7\n");
  expect([...readingsWithoutPrompts({ turns })]).not.toContain("7\n");
});

test.each([
  ["N: N: Sum: 7\n", true],
  ["Width: Height? Sum: 7\n", true],
  ["N: Sum: 7\n", false],
  ["N: N: N: Sum: 7\n", false],
])("after two lines are read at once, %j holds a prompt for each: %s", (printed, holds) => {
  const turns = [{ printed: "" }, { typed: "3", printed: "" }, { typed: "4", printed }];
  expect([...readingsWithoutPrompts({ turns, waitedAtEnd: 0 })].includes("Sum: 7\n")).toBe(holds);
});
