import { expect, test } from "vitest";
import { noPhrasing, readCount, readValue } from "../../../../reference/grid-exam/sentences.js";

test.each([
  ["its own sentence for an empty spot", "Zip at 3 4", { vacant: "Zip at # #" }, "-"],
  ["a value that stands alone", "A spot - K", { filled: "A spot - " }, "K"],
  ["a value beside a dash", "3 4 - K", {}, "K"],
  ["the sign for an empty spot", "It is -", {}, "-"],
  ["words that say it is empty", "There isn't one", {}, "-"],
  ["a value glued to a word", "Kis at spot 1 1", { filled: "is at spot 5 5" }, "K"],
  ["two values are unclear", "K or A", {}, "K or A"],
  ["no sentence", "", {}, undefined],
])("a value: %s", (_, sentence, phrasing, value) => {
  expect(readValue(sentence, "AK-", { ...noPhrasing, ...phrasing })).toBe(value);
});

test.each([
  ["its own sentence for none", "K is missing", { absent: "V is missing" }, 0],
  ["the number after its usual words", "Option 4 found 7", { countLeads: ["Option # found "] }, 7],
  ["a number that is no aside", "3 of the 20 in the 4x5 grid", {}, 3],
  ["a number in words", "It is there twice", {}, 2],
  ["any number", "A total of 6", {}, 6],
  ["two numbers are unclear", "4 or 7", {}, "4 or 7"],
])("a count: %s", (_, sentence, phrasing, count) => {
  expect(readCount(sentence, { ...noPhrasing, ...phrasing })).toBe(count);
});
