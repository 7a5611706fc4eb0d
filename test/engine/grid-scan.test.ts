import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asStudent } from "../../src/3-observe/in-process.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { expectedOutputs } from "../../src/authoring/generate.js";
import { readTree } from "../../src/files/read.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { doubler } from "../support/assignments.js";
import { fixture, folder } from "../support/files.js";
import { bench, checkInProcess, gradeInProcess } from "../support/in-process.js";
import { lostItems, namesOf } from "../support/results.js";

const { loaded, score, having } = await bench("grid-scan");
const { steps, reference } = loaded.reference;
const scan = (io) => reference(io, steps);

const linesOf = async (io) => {
  const lines = [];
  await scan({ ...io, print: (line = "") => lines.push(...line.split("\n")) });
  return lines;
};

/** The reference, with its lines changed. `rows` are those of the file. */
const printing = (change) => async (io) => {
  let rows = [];
  const readFile = (name) => {
    rows = io.readFile(name).trim().split("\n");
    return io.readFile(name);
  };
  const lines = await linesOf({ ...io, readFile });
  io.print(change(lines, rows, lines.length === 1).join("\n"));
};
const ifFound = (change) => printing((lines, rows, isError) => (isError ? lines : change(lines, rows)));

test.each([
  ["a heading", ifFound((lines) => ["The letters:", ...lines]), []],
  ["debug lines", printing((lines, rows) => ["in bounds? checking", `${rows.length}`, "x = 1 y = 2", ...lines]), []],
  ["a copy of the grid first", printing((lines, rows) => [...rows, ...lines]), []],
  ["a copy upside down, and an empty line", printing((lines, rows) => [...rows.toReversed(), "", ...lines]), []],
  [
    "each letter as it is collected",
    ifFound((lines) => [...[...lines[0]].flatMap((letter, at) => [letter, lines[0].slice(0, at + 1)]), ...lines]),
    [],
  ],
  ["colour codes", printing((lines) => lines.map((line) => `\x1b[31m${line}\x1b[0m`)), []],
  ["a label on the letters", ifFound(([letters, ...rest]) => [`Letters: ${letters}`, ...rest]), ["marking"]],
  ["a last row too many", ifFound((lines) => [...lines, lines.at(-1)]), ["marking"]],
  [
    "the grid both ways up",
    ifFound((lines) => [lines[0], "", ...lines.slice(2).reverse(), ...lines.slice(1)]),
    ["marking"],
  ],
  [
    "some letters before the error",
    printing((lines, _, isError) => (isError ? ["zq", ...lines] : lines)),
    ["off-grid"],
  ],
  [
    "debug lines and no error",
    printing((lines, _, isError) => ["Reading the file", ...(isError ? [] : lines)]),
    ["off-grid"],
  ],
])("a program that prints %s", async (_, program, lost) => {
  expect(lostItems(await score(asStudent(program)))).toEqual(lost);
});

test("offering the letters forwards and backwards earns next to nothing", async () => {
  const hedges = ifFound((lines) => [[...lines[0]].reverse().join(""), ...lines]);
  expect((await score(asStudent(hedges))).score).toBeLessThanOrEqual(10);
});

test("a bug that only the largest case shows is shown on one row", async () => {
  const mark = (grid, cells) =>
    grid.map((row, y) => row.map((letter) => (letter === "q" && row.length > 9 && cells[0].row === y ? "." : letter)));
  const { checks } = await having((steps) => ({ mark: (grid, cells) => steps.mark(mark(grid, cells), cells) }));
  const { example } = checks.find(({ id }) => id === "marks-the-walk");
  expect(Object.values(example.files)[0]).toMatch(/^\w{10}\n\n$/);
  expect((await Examiner.create(loaded, 1)).plan.cases.byId(example.case).files).toEqual(example.files);
});

test("refusing every walk longer than the height is not called an edge mistake", async () => {
  const tooLong = async (io) => {
    let height = 0;
    const readFile = (name) => {
      height = io.readFile(name).trim().split("\n").length;
      return io.readFile(name);
    };
    await reference(
      { ...io, readFile },
      { ...steps, spotsOf: (walk) => steps.spotsOf(walk.count > height ? { ...walk, x: 99 } : walk) },
    );
  };
  const result = await score(asStudent(tooLong));
  expect([namesOf(result), result.score < 100]).toEqual([[], true]);
});

test("a walk that wraps round onto its own dots has the same result at every seed", async () => {
  const wraps = asStudent(async (io) => {
    const grid = io
      .readFile(await io.readLine())
      .trim()
      .split("\n")
      .reverse()
      .map((row) => [...row]);
    const [direction, x, y, count] = (await io.readLine()).split(" ");
    const walk = { direction, x: Number(x), y: Number(y), count: Number(count) };
    let letters = "";
    for (const spot of steps.spotsOf(walk)) {
      const letter = grid.at(spot.y)?.at(spot.x);
      if (letter === undefined) return io.print(steps.errorLine(walk));
      letters += letter;
      grid.at(spot.y).splice(spot.x, 1, ".");
    }
    io.print(`${letters}\n\n${steps.showGrid(grid.reverse())}`);
  });
  for (let seed = 1; seed <= 20; seed++) {
    const result = await (await bench("grid-scan", seed)).score(wraps);
    expect([seed, result.score, namesOf(result)]).toEqual([seed, 92, ["negative-wrap"]]);
  }
});

test("cases that were checked out with CRLF give the same scores", async () => {
  const assignment = folder({ "assignment.yaml": "extends: grid-scan\r\n" });
  cpSync("cases/grid-scan", join(assignment, "cases"), { recursive: true });
  for (const [path, bytes] of Object.entries(readTree(join(assignment, "cases")))) {
    writeFileSync(join(assignment, "cases", path), String(bytes).replaceAll("\n", "\r\n"));
  }

  const strict = (io) => scan({ ...io, readFile: (name) => io.readFile(name).replaceAll("\r", "?") });
  expect(readdirSync(join(assignment, "cases")).length).toBeGreaterThan(5);
  expect((await checkInProcess(assignment, strict)).score).toBe(100);
  expect((await expectedOutputs(await loadAssignment(assignment))).filter(({ isStale }) => isStale)).toEqual([]);
});

test("YAML changes it without copying it", async () => {
  const assignment = folder({
    "assignment.yaml": "extends: grid-scan\npoints: { east: 35 }\ncosts: { banned-import: 1 }\nlanguages: [python]",
  });
  const graded = await gradeInProcess(
    assignment,
    { "a.py": `import copy\n${fixture("scan.py")}`, "b.js": doubler },
    scan,
  );
  expect([graded.by.a.score, graded.by.a.maxScore, graded.by.b.reason]).toEqual([
    119,
    120,
    expect.stringContaining("accepts only Python"),
  ]);
});

test("a program that always loops is timed out in a check that waits for no other", async () => {
  const { checks } = await score({
    play: async () => ({ turns: [{ printed: "" }], stderr: "", ending: "timed-out", limit: "cpu" }),
  });
  expect(checks.filter(({ id, verdict }) => id.endsWith("-inside") && verdict === "timed-out")).not.toEqual([]);
});
