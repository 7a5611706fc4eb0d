import { stripVTControlCharacters } from "node:util";
import type { Symptom } from "./symptom.js";

/** Control characters, and what EOF comes out as when it is printed as a character. */
export const junk = /[^\P{Cc}\t\n\r\f\v]|[ÿ\uFFFD]/gu;

export const junkBytes: Symptom = {
  id: "junk-bytes",
  title: "The output holds bytes that are no text",
  message: (where) => `Your output holds characters that are no real text, ${where}.`,
  advice: ({ hasRawCharacters }) => [
    [
      hasRawCharacters,
      "That can come from printing EOF, a string's closing zero or a number as a character, or a string that has no end.",
    ],
    [!hasRawCharacters, "Look for a number that is turned into a character, or a backslash in a string."],
  ],
  shows: ({ actual, expected, input }) =>
    [...new Set(stripVTControlCharacters(actual).match(junk))].some((each) => !`${expected}${input}`.includes(each)),
};
