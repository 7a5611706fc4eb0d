import { expect, test } from "vitest";
import { AnswerReader } from "../../../src/readers/answer-reader.js";
import { newLines } from "../../../src/readers/lines.js";

function readerOf(print) {
  const samples = [
    [3, "A"],
    [7, "B"],
  ].map(([count, value]) => ({ printed: print(count, value), answer: count }));
  return AnswerReader.learn(samples, "ABC");
}

test.each([
  ["a sentence", (count, value) => `We found ${count} of ${value}`],
  ["another language", (count, value) => `${value} aparece ${count} veces`],
  ["a bare number", (count) => `${count}`],
  ["debug lines", (count, value) => `checked 25 cells\nlooking for ${value}\nTotal: ${count}`],
  ["a menu after it", (count) => `Count = ${count}\n1) look\n2) add\n> `],
])("the count is found in %s", (_, print) => {
  expect(readerOf(print).answersIn(print(12, "C"))).toEqual(["12"]);
});

test("several guesses are all returned, so that they can fail", () => {
  const print = (count) => `It is ${count}\nor else ${count + 1}`;
  expect(readerOf(print).answersIn(print(12))).toEqual(["12", "13"]);
});

test("a reply that never holds the answer teaches nothing", () => {
  expect(readerOf(() => "Hard to say").answersIn("It is 12")).toEqual([]);
});

test("the menu is taken off a reply, even where the answer runs into it", () => {
  expect(newLines("Found 2Choose one\n1. Look\n", "Choose one\n1. Look\n")).toEqual(["Found 2"]);
});
