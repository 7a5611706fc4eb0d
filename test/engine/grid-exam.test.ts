import { expect, test } from "vitest";
import { asStudent } from "../../src/3-observe/in-process.js";
import { exam, habits } from "../support/exam.js";
import { bench } from "../support/in-process.js";
import { lostItems, namesOf } from "../support/results.js";

const { score } = await bench("grid-exam");
const graded = (changes) => score(asStudent(exam(changes)));
const firstDigits = async (ask) => (await ask("x y: ")).split(" ").map((word) => Number(word[0]));

test.each([
  ["nothing wrong", {}, []],
  ["one digit for a typed number", { spot: firstDigits }, ["load"]],
  [
    "a row too many",
    { picture: (grid) => habits.picture([...grid, grid[0].map(() => "-")]) },
    ["load", "orientation", "print"],
  ],
  ["a count that ignores letter case", { matches: (cell, value) => cell.toUpperCase() === value }, ["count"]],
  ["a count of letters only", { matches: (cell, value) => /[a-z]/i.test(cell) && cell === value }, ["count"]],
  ["digits taken for empty spots", { valueText: (grid, x, y) => `It is ${grid[y][x].replace(/\d/, "-")}` }, ["query"]],
  ["a number from its prompt for the count", { countText: (_, value) => habits.countText(4, value) }, ["count"]],
  [
    "a longer number that ends in the count",
    { countText: (count, value) => habits.countText(`1${count}`, value) },
    ["count"],
  ],
  ["option 1 on the starting grid", { valueText: (_, x, y, atFirst) => `It is ${atFirst[y][x]}` }, ["query"]],
  ["option 3 on the starting grid", { shownAgain: (_, atFirst) => atFirst }, ["print"]],
  ["a menu that does not repeat", { goesOn: async () => false }, ["add", "one-character", "menu"]],
])("an exam with %s", async (_, changes, lost) => {
  const result = await graded(changes);
  expect([lostItems(result), namesOf(result)]).toEqual([lost, []]);
});

test("ignoring q is still-waiting, and costs only the quit check", async () => {
  const result = await graded({ quits: async () => false });
  expect(result.checks.filter(({ verdict }) => verdict !== "passed")).toMatchObject([
    { id: "quits", verdict: "still-waiting" },
  ]);
  expect(result.score).toBe(95);
});
