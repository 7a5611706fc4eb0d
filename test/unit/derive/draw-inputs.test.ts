import { expect, test } from "vitest";
import { drawInputs } from "../../../src/derive/draw-inputs.js";
import { inputOf, linesIn } from "../../../src/derive/input.js";
import { Shape } from "../../../src/derive/shape.js";
import { smallerInputs } from "../../../src/derive/shrink.js";

const shapeOf = (texts) =>
  new Shape(
    texts.map((text) => inputOf(text.split("\n"))),
    new Set(),
  );
const drawn = (shape, more = {}) => drawInputs(shape, { count: 30, seed: 1, reach: "within", constants: [], ...more });
const textOf = (input) => linesIn(input).join("\n");
const rows = (text) => text.split("\n").map((line) => line.split(" "));
const isSorted = (values) => values.every((value, at) => at === 0 || Number(values[at - 1]) <= Number(value));

test.each([
  [
    "a count and a list",
    ["3\n4 -1 7", "5\n1 2 9 3 3", "2\n8 6"],
    (text) => rows(text)[1].length === Number(rows(text)[0]),
  ],
  [
    "a count on the list's line",
    ["2 1.5 3", "4 6.5 2 1 0", "3 9 2 4"],
    (text) => rows(text)[0].length === Number(text[0]) + 1,
  ],
  ["positive numbers in order", ["1 5", "20 70", "8 9"], (text) => isSorted([1, ...rows(text)[0]])],
  ["a sorted list", ["4\n1 3 7 9", "3\n4 5 80", "5\n2 2 10 11 30"], (text) => isSorted(rows(text)[1])],
  ["a stop value", ["5\n70\n-1", "3\n-1", "10\n20\n30\n2\n-1"], (text) => /^(\d+\n)+-1$/.test(text)],
  [
    "records",
    ["2\nAnn 90\nBob 75", "3\nCy 60\nDee 88\nEve 100", "1\nFay 45"],
    (text) => new RegExp(`^\\d(\n[A-Z][a-z]+ \\d+){${text[0]}}$`).test(text),
  ],
  [
    "a grid",
    ["2 3\n#..\n..#", "3 3\n...\n.#.\n##.", "4 2\n..\n##\n#.\n.#"],
    (text) => new RegExp(`^. .(\n[#.]{${text[2]}}){${text[0]}}$`).test(text),
  ],
  ["a sum", ["8 + 1", "9 - 3 + 2 - 5", "102 + 34 - 12"], (text) => /^\d+( [+-] \d+)+$/.test(text)],
  ["dates", ["12/03/2020", "01/11/1999", "28/02/2001"], (text) => /^[0-2]\d\/(0[2-9]|1[01])\/\d{4}$/.test(text)],
  [
    "commands",
    ["add 3\nadd 50\npop\nquit", "add 10\npop\npop\nquit", "add 1\nadd 7\npop\nadd 2\nquit"],
    (text) => /^((add \d+|pop)\n)+quit$/.test(text),
  ],
  [
    "blocks with counts of their own",
    ["2\n3\n1 2 3\n2\n5 6", "1\n4\n9 8 7 6", "3\n2\n1 1\n2\n4 2\n3\n7 7 2"],
    (text) =>
      rows(text).length === 1 + 2 * text[0] &&
      rows(text).every((row, at, all) => at % 2 === 1 || at === 0 || row.length === Number(all[at - 1])),
  ],
  ["lower-case words", ["level", "banana", "kayak", "hello"], (text) => /^[a-z]{5,6}$/.test(text)],
])("inputs derived from %s keep their shape, and so do their smaller forms", (_, texts, isValid) => {
  const shape = shapeOf(texts);
  const inputs = drawn(shape).map(({ input }) => input);
  expect(new Set([...inputs.map(textOf), ...texts]).size).toBe(texts.length + 30);
  const smaller = inputs.slice(0, 5).flatMap((input) => [...smallerInputs(shape, input, "within")]);
  expect([...inputs, ...smaller].map(textOf).filter((text) => !isValid(text))).toEqual([]);
});

test("the solution's constants are tried as values and as distances, and the seed decides the rest", () => {
  const shape = shapeOf(["100\n108", "0\n30", "515\n575"]);
  const texts = (seed) => drawn(shape, { constants: [0, 50], seed }).map(({ input }) => textOf(input));
  expect(texts(1)).toEqual(expect.arrayContaining(["100\n150", "100\n100", "50\n108"]));
  expect(texts(1)).toEqual(texts(1));
  expect(texts(1)).not.toEqual(texts(2));
});
