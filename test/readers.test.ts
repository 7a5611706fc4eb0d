import { expect, test } from "vitest";
import { nearestMessage, wordingIn } from "../reference/daisies/read-message.js";
import { readMost } from "../reference/daisies/read-most.js";
import { check, edited, fixture, lacks, lostItems } from "./support.js";

const field = Array.from({ length: 10 }, () => new Array(10).fill(50));

test.each([
  "Most Daisies(498) in spot (3,5)",
  "column 5, row 3",
  "(col, row) = (5, 3): 498",
  "You can collect the most at [3][5]",
  "Of all 100 spots in the 10x10 field, the #1 is row 3 and col 5",
])("M's answer %j is row 3, column 5", (sentence) => {
  expect(readMost(sentence, field).spots).toEqual([{ row: 3, col: 5 }]);
});

test.each([
  [["Total Daisies Gathered: 1,204 (FANTASTIC)", "Enter Command (G,M,Q):"], "Fantastic!"],
  [
    ["Total: 600", "That’s an acceptable number of daisies", "Command (G,M,Q):"],
    "That's an acceptable number of daisies!",
  ],
  [["Total Daisies Gathered: 20 (That is not too many flowers)"], "That isn't too many daisies"],
  [["Total Daisies Gathered: 20 ()", "Enter Command (G,M,Q):"], undefined],
])("the message in %j", (lines, message) => {
  expect(nearestMessage(wordingIn(lines))).toBe(message);
});

test.skipIf(lacks("python3")).each([
  [
    "its own words for none",
    'print("We found", count, "of", value)',
    'print(f"{count} found" if count else "Unable to find that one")',
    [],
  ],
  ["colour", 'print(" ".join(row))', 'print("\\033[1;32m" + " ".join(row) + "\\033[0m")', []],
  ["one digit for a typed number", "int(x), int(y)", "int(x[0]), int(y[0])", ["load"]],
  ["a count that ignores letter case", "row.count(value)", '"".join(row).upper().count(value)', ["count"]],
])("an exam with %s", async (_, part, replacement, lost) => {
  expect(lostItems(await check("grid-exam", { "a.py": edited(fixture("exam.py"), part, replacement) }))).toEqual(lost);
});

test.skipIf(lacks("python3")).each([
  [
    "a heading before the letters",
    '    print("".join(rows[-1',
    '    print("The letters:")\n    print("".join(rows[-1',
    97,
  ],
  ["a change to its own folder", "rows = [", "import os, sys\nos.chdir(sys.path[0])\nrows = [", 100],
])("a scan with %s", async (_, part, replacement, score) => {
  expect((await check("grid-scan", { "a.py": edited(fixture("scan.py"), part, replacement) })).score).toBe(score);
});
