import { expect, test } from "vitest";
import { fillGradebook } from "../../../../../src/7-publish/formats/gradebook/fill.js";
import { readMoodleWorksheet } from "../../../../../src/7-publish/formats/gradebook/moodle.js";
import { resultsWith } from "../../../../support/results.js";

const results = resultsWith(
  [
    { id: "31", score: 50 },
    { id: "32", score: null },
  ],
  { platform: "moodle" },
);
const filled = (text, column) =>
  fillGradebook(results, readMoodleWorksheet(Buffer.from(text), "sheet.csv", results, column)).content;

test("a worksheet is filled in, scaled, with all else as it was", () => {
  const english = (value) =>
    `Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)"\nParticipant 31,"Student A",${value},25.00,-\nParticipant 32,"Student B",,25.00,-\n`;
  expect(filled(english(""))).toBe(english("12.5"));
});

test("a German worksheet gets a decimal comma", () => {
  const german = (value) => `ID,Name,Bewertung,Bestwertung\nTeilnehmer/in31,Student A,${value},"25,00"\n`;
  expect(filled(german(""), "Bewertung")).toBe(german('"12,5"'));
});
