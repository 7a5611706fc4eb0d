import { expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { prove } from "../../src/pipeline/proof/prove.js";
import { proofWords } from "../../src/pipeline/proof/words.js";
import { assignmentOf, template } from "../support/assignments.js";
import { edited, folder } from "../support/files.js";
import { checkInProcess, gradeInProcess } from "../support/in-process.js";

const costs = "costs: { wording: 5, extra-output: 5, number-format: 5, spacing: 5, orientation: 10 }\n";
/** The test types a count and then the lines of `input`, and expects what `right` makes of those. */
const assignmentFor = (inputs, right, yaml = costs) =>
  assignmentOf(
    Object.fromEntries(
      inputs.map((lines, at) => [`t${at}`, [`${lines.length}\n${lines.join("\n")}\n`, `${right(lines)}\n`]]),
    ),
    yaml,
  );
const programOf = (print) => async (io) => {
  const lines = [];
  for (let left = Number(await io.readLine()); left > 0; left--) lines.push(await io.readLine());
  io.print(print(lines));
};
const scoreOf = async (assignment, print) => (await checkInProcess(assignment, programOf(print))).score;
const toldOf = async (assignment) => proofWords(await prove(await loadAssignment(assignment))).join("\n");

const grids = [
  ["4 1", "0 7"],
  ["5 2 8", "1 9 3"],
  ["6 0", "2 4", "9 1"],
  ["3 5 7", "8 2 6", "1 4 0"],
];
const rows = (change) => (lines) =>
  change(lines.map((line) => line.split(" ")))
    .map((row) => row.join(" "))
    .join("\n");
const turned = rows((grid) => grid[0].map((_, x) => grid.map((row) => row[x]).reverse()));
const each = (change) => (lines) => lines.map(change).join("\n");
const asGiven = each((line) => line);
const prices = [["2.456", "19.5"], ["0.333"], ["7.125001", "8", "1.999"], ["12.3456"]];
const names = [
  ["oak", "willow"],
  ["elm", "birch", "fir"],
  ["hazel", "ash"],
  ["poplar", "yew"],
];

test.each([
  ["turning a grid", grids, turned, asGiven, "The orientation findings are off"],
  ["turning a grid, done the wrong way", grids, turned, rows((grid) => grid.toReversed()), "orientation"],
  [
    "turning a grid under a heading",
    grids,
    (lines) => `Turned:\n${turned(lines)}`,
    (lines) => `Turned:\n${asGiven(lines)}`,
    "orientation",
  ],
  [
    "grouping thousands",
    [["1200"], ["45000", "7"], ["3141592"]],
    each((n) => Number(n).toLocaleString("en-US")),
    asGiven,
    "number-format is off",
  ],
  [
    "closing up spaces under a label",
    [["red   oak"], ["a  b  c"], ["old    elm tree"]],
    each((line) => `Tidy: ${line.replace(/ +/g, " ")}`),
    each((line) => `Tidy: ${line}`),
    "Spaces",
  ],
  [
    "parting words, in lower case",
    [["redOak"], ["oldElmTree"], ["bigFir"]],
    each((word) => word.replace(/[A-Z]/g, " $&").toLowerCase()),
    each((word) => word.toLowerCase()),
    "Spaces",
  ],
  [
    "padding the parts of a time in another order",
    [["5 7"], ["30 9"], ["4 11"], ["2 3"]],
    each((line) =>
      line
        .split(" ")
        .reverse()
        .map((n) => n.padStart(2, 0))
        .join(":"),
    ),
    each((line) => line.split(" ").reverse().join(":")),
    "number-format is off",
  ],
  ["spacing letters out", names, each((word) => [...word].join(" ")), asGiven, "Spaces and empty lines count"],
  [
    "aligning to the right",
    names,
    each((word) => `Tree: ${word.padStart(9)}`),
    each((word) => `Tree: ${word}`),
    "Spaces",
  ],
  ["padding at the end", names, each((word) => word.padEnd(9)), asGiven, "also at the end of a line"],
  [
    "rounding",
    prices,
    each((text) => `Price ${Number(text).toFixed(2)}`),
    each((text) => `Price ${text}`),
    "number-format is off",
  ],
  [
    "joining with commas",
    grids.map((lines) => lines.join(" ").split(" ")),
    (lines) => `Prices: ${lines.join(", ")}`,
    (lines) => `Prices: ${lines.join(" ")}`,
    "wording is off",
  ],
])("where the task is %s, skipping it earns nothing", async (_, inputs, right, skips, words) => {
  const assignment = assignmentFor(inputs, right);
  expect([await scoreOf(assignment, right), await scoreOf(assignment, skips)]).toEqual([100, 0]);
  expect(await toldOf(assignment)).toContain(words);
});

test("ignoreCase is overruled where letter case is the task, and stays where it is not", async () => {
  const yaml = "compare: { mode: default, ignoreCase: true }";
  const shouting = assignmentFor(
    names,
    each((word) => word.toUpperCase()),
    yaml,
  );
  expect([await scoreOf(shouting, asGiven), await toldOf(shouting)]).toEqual([
    0,
    expect.stringContaining("ignoreCase is off"),
  ]);
  const first = assignmentFor(names, (lines) => `First: ${lines.toSorted()[0]}`, yaml);
  expect(await scoreOf(first, (lines) => `FIRST: ${lines.toSorted()[0]}`)).toBe(100);
});

test("what is safe stays forgiven beside what is not", async () => {
  const assignment = assignmentFor(
    prices,
    each((text) => `Price ${Number(text).toFixed(2)}`),
  );
  expect(
    await scoreOf(
      assignment,
      each((text) => `Prise ${Number(text).toFixed(2)}`),
    ),
  ).toBe(95);
  const greeting = assignmentFor(
    names,
    each((word) => `Plant the ${word}!`),
  );
  expect([
    await scoreOf(greeting, asGiven),
    await scoreOf(
      greeting,
      each((word) => `Plant the ${word}`),
    ),
  ]).toEqual([0, 95]);
});

test("an answer that is the input by chance turns nothing off", async () => {
  const [inputs, root] = [[["0"], ["1"], ["2"], ["9"], ["30"]], (places) => each((n) => Math.sqrt(n).toFixed(places))];
  const assignment = assignmentFor(inputs, root(2));
  expect([await toldOf(assignment), await scoreOf(assignment, root(6)), await scoreOf(assignment, asGiven)]).toEqual([
    "",
    95,
    0,
  ]);
});

test("an upside-down drawing is charged once, and one without its padding is wrong", async () => {
  const steps = ([n]) => Array.from({ length: n }, (_, at) => "#".repeat(at + 1).padStart(n));
  const assignment = assignmentFor(
    [["2"], ["3"], ["5"]],
    (lines) => steps(lines).join("\n"),
    `compare: lines\n${costs}`,
  );
  expect(await scoreOf(assignment, (lines) => steps(lines).reverse().join("\n"))).toBe(90);
  expect(await scoreOf(assignment, (lines) => steps(lines).join("\n").replaceAll(" ", ""))).toBe(0);
});

test.each([
  [
    "words of one length",
    [
      ["plum", "kiwi"],
      ["pear", "lime", "date"],
      ["sloe", "yuzu"],
    ],
    (word) => `${word}s`,
  ],
  ["records", names, (word) => `${word} ${word.length}`],
])("a list of %s in reverse is no grid", async (_, inputs, line) => {
  const result = await checkInProcess(
    assignmentFor(inputs, each(line)),
    programOf((lines) => each(line)(lines.toReversed())),
  );
  expect([result.score, result.findings.map(({ id }) => id)]).toEqual([0, ["wrong-order"]]);
});

test("a symmetrical table without its padding is not transposed", async () => {
  const table = (width) => (lines) => {
    const side = Array.from({ length: Number(lines[0]) }, (_, at) => at + 1);
    return side.map((y) => side.map((x) => String(x + y * y * x * x + y).padStart(width)).join(" ")).join("\n");
  };
  const assignment = assignmentFor([["2"], ["3"], ["4"]], table(4), `compare: lines\n${costs}`);
  const { findings } = await checkInProcess(assignment, programOf(table(1)));
  expect(findings.map(({ id }) => id)).toEqual(["only-spacing"]);
});

test("a map that a driver gives unsorted keeps its order where sorting it is the task", async () => {
  const pairs = [
    ["b", "a"],
    ["z", "k"],
    ["q", "e"],
  ];
  const assignment = assignmentOf(
    Object.fromEntries(pairs.map(([x, y]) => [x, ["", `{'${y}': 2, '${x}': 1}\n`]])),
    'cases: { "*": { driver: run.py } }',
    Object.fromEntries(
      pairs.map(([x, y]) => [`cases/${x}/run.py`, `import m\nprint(m.tidy({"${x}": 1, "${y}": 2}))\n`]),
    ),
  );
  expect(await toldOf(assignment)).toContain("The order of a printed map");
});

test("a mistake of an assignment with code is off if it would pay for an echo", async () => {
  const source = edited(
    template,
    "mistakes: [",
    'mistakes: [{ id: "silent", item: "sums", cost: 5, message: "?", sometimes: true, variants: [{ answers: (_, kase) => ({ sums: kase.input.join(" ").split(" ") }) }] },',
  );
  expect(await toldOf(folder({ "assignment.ts": source }))).toContain("The finding silent is off");
});

test("tests that cannot fail or cannot pass do not count, and their points go to the others", async () => {
  const cases = {
    real: ["4\n", "8\n"],
    other: ["5\n", "10\n"],
    blank: ["6\n", ""],
    empty: ["", "12\n"],
    shows: ["", "ok\n"],
  };
  const assignment = assignmentOf(
    cases,
    `cases: { blank: { compare: contains }, empty: { driver: d.js }, shows: { driver: d.js } }
rubric: [{ id: a, points: 30, cases: [real, blank] }, { id: b, points: 30, cases: [other] }, { id: c, points: 40, cases: ["*"] }]`,
    { "cases/empty/d.js": "// to do\n", "cases/shows/d.js": 'console.log("ok");\n' },
  );
  const { by } = await gradeInProcess(assignment, { "a.js": "console.log(8)" }, async (io) => io.print("8"));
  expect([by.a.score, by.a.maxScore, by.a.checks.map(({ id }) => id)]).toEqual([50, 100, ["real", "other"]]);
  expect(await toldOf(assignment)).toMatch(/any output would pass: blank.*\n2 tests do not count.*: empty, shows/);
});

test("a unit test that uses nothing of the student's does not count", async () => {
  const tests =
    "from m import f\ndef test_real():\n    assert f(1)\ndef test_later():\n    pass\ndef test_sure():\n    assert 1 == 1\ndef test_bare():\n    f(1) == 2\n";
  const { proof } = await prove(
    await loadAssignment(assignmentOf({}, "unitTests: [test_m.py]", { "test_m.py": tests })),
  );
  expect(proof.broken.map(({ id }) => id)).toEqual(["test_m.test_later", "test_m.test_sure", "test_m.test_bare"]);
});

test("an empty expected output counts beside others, and an assignment with no other is refused", async () => {
  expect(await toldOf(assignmentOf({ a: ["1\n", ""], b: ["3\n", "2 3\n"] }))).toBe("");
  await expect(checkInProcess(assignmentOf({ a: ["1\n", ""], b: ["3\n", "\n"] }), async () => {})).rejects.toThrow(
    "no test that can tell a right program from a wrong one",
  );
});

test("the commas of a list that a driver prints are not taken for the task", async () => {
  const lists = ["3, 8, 5", "1, 9", "7, 2, 6"];
  const assignment = assignmentOf(
    Object.fromEntries(lists.map((list, at) => [`t${at}`, ["", `[${list}]\n`]])),
    'cases: { "*": { driver: run.py } }',
    Object.fromEntries(
      lists.map((list, at) => [`cases/t${at}/run.py`, `import m\nprint(m.positive([${list}, -4]))\n`]),
    ),
  );
  expect(await toldOf(assignment)).toBe("");
});
