import { expect, test } from "vitest";
import { noPhrasing, readCount, readValue, withOwnSentence } from "../../../../reference/grid-exam/sentences.js";

const usually = (usual) => ({ ...noPhrasing, usual });

test.each([
  ["its own sentence for an empty spot", "Zip at 3 4", withOwnSentence(noPhrasing, "Zip at 6 6", "-", ""), "-"],
  ["a complaint is no such sentence", "Invalid", withOwnSentence(noPhrasing, "Invalid", "-", ""), undefined],
  [
    "nor is the usual one with a gap",
    "is at 3 4",
    withOwnSentence(usually(" is at 5 5"), "is at 6 6", "-", ""),
    undefined,
  ],
  ["a value that stands alone", "A spot - K", usually("A spot - "), "K"],
  ["a digit beside the spot's own", "3 4 holds 3", noPhrasing, "3"],
  ["a value beside a dash", "3 4 - K", noPhrasing, "K"],
  ["the sign for an empty spot", "It is -", noPhrasing, "-"],
  ["words that say it is empty", "There isn't one", noPhrasing, "-"],
  ["a value glued to a word", "Kis at spot 3 4", usually("is at spot 5 5"), "K"],
  ["two values are no answer", "K or A", noPhrasing, undefined],
  ["no sentence", "", noPhrasing, undefined],
])("a value: %s", (_, sentence, phrasing, value) => {
  expect(readValue(sentence, "AK3-", { x: 3, y: 4 }, phrasing)).toBe(value);
});

test.each([
  ["its own sentence for none", "7 is missing", withOwnSentence(noPhrasing, "Z is missing", 0, "Z"), 0],
  ["a number beside the digit that was counted", "7 is there 2 times", noPhrasing, 2],
  ["a number that is no aside", "3 of the 20 in the 4x5 grid", noPhrasing, 3],
  ["a number in words", "7 is there twice", noPhrasing, 2],
  ["any number", "A total of 6", noPhrasing, 6],
  ["two numbers are no answer", "4 or 5", noPhrasing, undefined],
])("a count: %s", (_, sentence, phrasing, count) => {
  expect(readCount(sentence, "7", phrasing)).toBe(count);
});
