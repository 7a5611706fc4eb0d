import { expect, test } from "vitest";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { unpredictable } from "../../src/model/answers.js";
import { doubler } from "../support/assignments.js";
import { checkInProcess, gradeInProcess } from "../support/in-process.js";
import { lostItems } from "../support/results.js";

const habits = {
  rowsShown: (grid) => grid,
  rowText: (row) => row.join(" "),
  shownAgain: (grid) => grid,
  typedNumber: Number,
  matches: (cell, value) => cell === value,
  countText: (count, value) => `We found ${count} of ${value}`,
  quits: true,
  rounds: Infinity,
};

/** A student's answer to the exam, in words other than the reference's, with some habits changed. */
const exam = (changes) => async (io) => {
  const { rowsShown, rowText, shownAgain, typedNumber, matches, countText, quits, rounds } = { ...habits, ...changes };
  const [width, height, ...words] = io.readFile("test.txt").trim().split(/\s+/);
  const grid = Array.from({ length: Number(height) }, () => new Array(Number(width)).fill("-"));
  for (let at = 0; at < words.length; at += 3) grid[words[at + 2]][words[at + 1]] = words[at];
  const show = (rows) => io.print(rowsShown(rows).map(rowText).join("\n"));
  const ask = (prompt) => {
    io.write(prompt);
    return io.readLine();
  };
  const spot = async () => {
    const [x, y] = (await ask("x from 0 and 4, y from 0 and 4: ")).trim().split(/\s+/).map(typedNumber);
    return grid[y]?.[x] === undefined ? unpredictable() : [x, y];
  };

  show(grid);
  for (let round = 0; round < rounds; round++) {
    const choice = await ask("1 look, 2 add, 3 print, 4 count\n>>");
    if (choice === "1") {
      const [x, y] = await spot();
      io.print(`${grid[y][x]} is at spot ${x} ${y}`);
    } else if (choice === "2") {
      const [value] = await ask("Value: ");
      const [x, y] = await spot();
      grid[y][x] = value;
    } else if (choice === "3") {
      show(shownAgain(grid));
    } else if (choice === "4") {
      const value = await ask("Option 4, which value? ");
      io.print(countText(grid.flat().filter((cell) => matches(cell, value)).length, value));
    } else if (quits) {
      return;
    }
  }
};
const transposed = (grid) => grid[0].map((_, x) => grid.map((row) => row[x]));

test.each([
  ["nothing wrong", {}, []],
  ["its own words for none", { countText: (count) => (count ? `${count} found` : "Unable to find that one") }, []],
  ["colour", { rowText: (row) => `\x1b[1;32m${row.join(" ")}\x1b[0m` }, []],
  ["one digit for a typed number", { typedNumber: (word) => Number(word[0]) }, ["load"]],
  ["a count that ignores letter case", { matches: (cell, value) => cell.toUpperCase() === value }, ["count"]],
  ["a number from its prompt for the count", { countText: (_, value) => habits.countText(4, value) }, ["count"]],
  [
    "a longer number that ends in the count",
    { countText: (count, value) => habits.countText(`1${count}`, value) },
    ["count"],
  ],
  [
    "the grid printed both ways round",
    { rowsShown: (grid) => [...grid, ...transposed(grid)] },
    ["load", "orientation", "print"],
  ],
  ["a menu that does not repeat", { rounds: 1 }, ["add", "one-character", "menu"]],
])("an exam with %s", async (_, changes, lost) => {
  expect(lostItems(await checkInProcess("grid-exam", exam(changes)))).toEqual(lost);
});

test("ignoring q is still-waiting, and costs only the quit check", async () => {
  const result = await checkInProcess("grid-exam", exam({ quits: false }));
  expect(result.checks.filter(({ verdict }) => verdict !== "passed")).toMatchObject([
    { id: "quits", verdict: "still-waiting" },
  ]);
  expect(result.score).toBe(95);
});

test("after a prompt with no line ending, the report points at the wrong cell", async () => {
  const shownAgain = (grid) => grid.with(0, grid[0].with(0, "#"));
  const { results, by } = await gradeInProcess("grid-exam", { "a.js": doubler }, exam({ shownAgain }));
  const lines = feedbackText(results, by.a).split("\n");
  const row = lines.findIndex((line) => /^ {5}\S.* # /.test(line));
  expect(lines[row + 1]).toBe(`${" ".repeat(lines[row].indexOf("#"))}^`);
  expect(lines.filter((line) => line.length > 80 && !line.includes("gridgrade replay"))).toEqual([]);
});
