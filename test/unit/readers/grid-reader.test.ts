import { expect, test } from "vitest";
import { GridReader } from "../../../src/readers/grid-reader.js";

const rows = (text) => text.split(" ").map((row) => [...row]);
const sample = rows("A---- ----- --B-- ----- ----C");
const later = rows("-Q- --- R-- --S");
const hints = { values: "QRS-", cells: 12 };
const spaced = (grid) => grid.map((row) => row.join(" ")).join("\n");
const rule = (grid) => `+${"---+".repeat(grid[0].length)}`;

function readerOf(print) {
  return GridReader.learn({ printed: print(sample), marks: "ABC", blank: "-", size: 5 });
}

test.each([
  ["spaces", spaced],
  ["no spaces", (grid) => grid.map((row) => row.join("")).join("\n")],
  ["a heading and a menu", (grid) => `Here is the grid:\n${spaced(grid)}\n\n1. Look\n2. Add\n> `],
  [
    "numbered rows and columns",
    (grid) => [`  ${grid[0].map((_, x) => x).join(" ")}`, ...grid.map((row, y) => `${y} ${row.join(" ")}`)].join("\n"),
  ],
  ["boxes", (grid) => [rule(grid), ...grid.flatMap((row) => [`| ${row.join(" | ")} |`, rule(grid)])].join("\n")],
  ["colours", (grid) => spaced(grid.map((row) => row.map((cell) => `\x1b[32m${cell}\x1b[0m`)))],
  ["lists", (grid) => grid.map((row) => `['${row.join("', '")}']`).join("\n")],
  ["debug lines above", (grid) => `width is ${grid[0].length}\nloaded\n${spaced(grid)}`],
])("a grid with %s is read at another size", (_, print) => {
  expect(readerOf(print).read(print(later), hints)).toEqual(later);
});

test("a wrong cell is read as it was printed", () => {
  const smudged = later.with(1, ["-", "#", "-"]);
  expect(readerOf(spaced).read(spaced(smudged), hints)).toEqual(smudged);
});

test("the same cells offered a second way round are read as both together", () => {
  const both = `One way:\n${spaced(later.toReversed())}\nOr maybe:\n${spaced(later)}`;
  expect(readerOf(spaced).read(both, hints)).toEqual([...later.toReversed(), ...later]);
});

test("a reply with no grid gives none", () => {
  expect(readerOf(spaced).read("Sorry, not written yet\n", hints)).toBeUndefined();
});
