import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { resultsSchema } from "../src/7-publish/results-schema.js";
import { loadAssignment } from "../src/assignment/load.js";
import { settingsSchema } from "../src/assignment/settings-schema.js";
import { sameText } from "../src/compare/text.js";
import { writeFiles } from "../src/files/write.js";
import {
  assignmentOf,
  check,
  doubler,
  doubling,
  edited,
  fixture,
  folder,
  grade,
  gridgrade,
  lacks,
  scoresOf,
} from "./support.js";

test.each([
  [{ mode: "default" }, "a  b\n\n\nc ", "ab\nc\n", true],
  [{ mode: "default" }, "a\nb\n", "a b\n", false],
  [{ mode: "default" }, "A\n", "a\n", false],
  [{ mode: "default" }, "a\0\n", "a\n", false],
  [{ mode: "exact" }, "a", "a\n", false],
  [{ mode: "tokens" }, "1\n2", "1 2\n", true],
  [{ mode: "tokens" }, "12", "1 2", false],
  [{ mode: "tokens" }, "1.0", "1", false],
  [{ mode: "tokens", absoluteTolerance: 0.1 }, "1.1 x", "1.0 x", true],
  [{ mode: "tokens", absoluteTolerance: 0.1 }, "1.11", "1.0", false],
  [{ mode: "tokens", relativeTolerance: 0.01 }, "1.005e3", "1000", true],
  [{ mode: "tokens", absoluteTolerance: 9 }, "NaN", "1", false],
])("comparing by %j: %j against %j", (comparison, actual, expected, same) => {
  expect(sameText(actual, expected, comparison)).toBe(same);
});

test("exact shows invisible characters, and the default notes them at no cost", async () => {
  const program = { "a.js": doubler.replace('"utf8")))', '"utf8")), "")') };
  expect((await gridgrade(["check", doubling("compare: exact"), folder(program)])).stdout).toContain("4·↵");
  expect(await check(doubling(), program)).toMatchObject({ score: 100, findings: [{ id: "whitespace", cost: 0 }] });
});

test("a flipped grid is named, and is charged once only if it is given a cost", async () => {
  const cases = { a: ["1\n", "Grid 1:\nab\ncd\nef\n"], b: ["2\n", "Grid 2:\nab\ncd\nef\n"] };
  const program = { "a.js": 'console.log("Grid " + Number(require("fs").readFileSync(0, "utf8")) + ":\\nace\\nbdf")' };
  expect(await check(assignmentOf(cases), program)).toMatchObject({
    score: 0,
    findings: [{ id: "transposed" }],
    review: [],
  });
  expect((await check(assignmentOf(cases, "costs: { orientation: 5 }"), program)).score).toBe(95);
});

test.each([
  ["limits:\n  cpuSeconds: fast", /assignment\.yaml:4: limits\.cpuSeconds: expected number/],
  ["rubrik: []", /:3: rubrik: there is no such key; expected one of .*rubric/],
  ["limits: { memoryMB: 1 }", /:3: limits\.memoryMB: there is no such key; expected one of .*memoryMb/],
  ["compare: { mode: default, absoluteTolerance: 1 }", /:3: compare\.mode: expected tokens/],
  ["late: { percentPerDay: 1, due: 2027-02-30T23:59Z }", /:3: late\.due: expected a date that exists/],
  ["solution: files/s.js", /:3: solution: expected a place outside/],
  ["compare: loose", /:3: compare: expected one of .*tokens/],
  ["compare:\n  mode: tokens\n  absoluteTolerance: -1", /:5: compare\.absoluteTolerance: expected/],
  ["rubric:\n  - id: a\n    cases: [two]", /:4: rubric\[0\]\.points: expected number, but it is missing/],
  ["rubric:\n  - id: a\n    points: 1\n    cases: [two, six]", /:6: rubric\[0\]\.cases\[1\]: .* six matches none/],
  ["rubric: [{ id: a, points: 1, cases: [two] }]", /:3: rubric: .* none has five/],
  ["hidden: [fvie]", /:3: hidden\[0\]: .*matches none/],
  ["points:\n  west: 1", /:4: points\.west: expected one of tests/],
  ["title: [", /not valid YAML/],
])("a mistake in the YAML names its place: %j", async (yaml, message) => {
  await expect(loadAssignment(doubling(yaml))).rejects.toThrow(message);
});

test("a case named 010 keeps its name", async () => {
  const loaded = await loadAssignment(
    assignmentOf({ "010": ["", "x"] }, "rubric: [{ id: 1, points: 1, cases: [010] }]"),
  );
  expect(loaded.assignment.rubric[0].checks[0].id).toBe("010");
});

describe.skipIf(lacks("python3", "gcc"))("with real programs", () => {
  test("YAML changes a built-in assignment without copying it", async () => {
    const assignment = folder({
      "assignment.yaml": "extends: grid-scan\npoints: { east: 35 }\ncosts: { banned-import: 1 }\nlanguages: [python]",
    });
    const graded = await grade(assignment, { "a.py": `import copy\n${fixture("scan.py")}`, "b.js": doubler });
    expect([graded.by.a.score, graded.by.a.maxScore, graded.by.b.reason]).toEqual([
      119,
      120,
      expect.stringContaining("accepts only Python"),
    ]);
  });

  test("expected output is generated from a solution, with its flags and without its prompts", async () => {
    const solution =
      '#include <stdio.h>\nint main() { int n; printf("Number? "); scanf("%d", &n); printf("%d\\n", FACTOR * n); }';
    const assignment = doubling("solution: s.c\ncompare: ignore-prompts\ncompilerFlags: { c: [-DFACTOR=3] }", {
      "s.c": solution,
    });
    const exits = [];
    for (const flags of [["--check"], [], ["--check"]])
      exits.push((await gridgrade(["generate", assignment, ...flags])).exitCode);
    expect([exits, readFileSync(join(assignment, "cases/five/stdout.txt"), "utf8")]).toEqual([[1, 0, 0], "15\n"]);
    expect((await gridgrade(["run", assignment], { input: "7\n" })).stdout).toBe("Number? 21\n");
    const programs = {
      "same.py": "print(3 * int(input('Give me 15: ')))",
      "line.py": "print('Enter n:')\nprint(3 * int(input()))",
      "cheat.py": "input('6 15')",
    };
    expect(scoresOf(await grade(assignment, programs))).toEqual({ same: 100, line: 100, cheat: 0 });
  });

  test("a banned import costs its item, and a program that does nothing does not earn it", async () => {
    const assignment = doubling(
      'rubric: [{ id: a, points: 90, cases: ["*"] }, { id: rules, points: 10, bannedImports: [math] }]',
    );
    const programs = {
      "good.py": "print(2 * int(input()))",
      "bad.py": "import math\nprint(2 * int(input()))",
      "idle.py": "pass",
    };
    expect(scoresOf(await grade(assignment, programs))).toEqual({ good: 100, bad: 90, idle: 0 });
  });

  test("the word search of the authoring guide passes verify", async () => {
    const { stdout, exitCode } = await gridgrade(["verify", "examples/word-search"]);
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/two-mistakes +│ 80 +│ ok/)]);
  });

  test("existing tests import with their data files, and say what was left", async () => {
    const tests = folder({
      "t1.stdin": "a.txt\n",
      "t1.out": "A\n",
      "t2_invis.stdin": "b.txt\n",
      "t2_invis.out": "B\n",
      "a.txt": "A\n",
      "b.txt": "B\n",
      "lonely.in": "",
      "grade.sh": "",
      "solution.txt": "",
    });
    const assignment = join(folder(), "new");
    const { stdout } = await gridgrade(["init", assignment, "--from-tests", tests]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(
      /Imported 2 tests.*Hidden from students \(1\): t2_invis.*grade\.sh: .*lonely\.in: it has no \.out.*solution\.txt: it may be an answer/,
    );
    const graded = await grade(assignment, { "good.py": "print(open(input()).read())", "half.py": "print('A')" });
    expect(scoresOf(graded)).toEqual({ good: 100, half: 50 });
    expect(graded.by.good.checks.map(({ id }) => id)).toEqual(["t1", "t2_invis"]);

    const byName = join(folder(), "new");
    await gridgrade([
      "init",
      byName,
      "--from-tests",
      folder({ "x.in": "4\n", "x.ans": "8\n" }),
      "--input-as",
      "file-name",
    ]);
    expect((await check(byName, { "a.py": "print(2 * int(open(input()).read()))" })).score).toBe(100);
  });

  test("a Kattis package imports with its validator's flags and its own programs", async () => {
    const kattis = {
      "problem.yaml": "name: Halves\nvalidator_flags: float_tolerance 1e-3\n",
      "data/sample/1.in": "1\n",
      "data/sample/1.ans": "Half 0.5\n",
      "data/secret/1.in": "3\n",
      "data/secret/1.ans": "Half 1.5\n",
      "submissions/accepted/a.py": "print('HALF')\nprint(int(input()) / 2 + 0.0001)",
      "submissions/wrong_answer/a.py": "print('Half 0.5')",
    };
    const assignment = join(folder(), "new");
    expect((await gridgrade(["init", assignment, "--from-tests", folder(kattis)])).stdout).toContain(
      "Hidden from students (1): secret-1",
    );
    const verified = await gridgrade(["verify", assignment]);
    expect([verified.exitCode, verified.stdout]).toEqual([
      0,
      expect.stringMatching(/accepted-a-py +│ 100 .*wrong_answer-a-py +│ 50 /s),
    ]);
    const custom = await gridgrade([
      "init",
      join(folder(), "new"),
      "--from-tests",
      folder({ ...kattis, "problem.yaml": "validation: custom" }),
    ]);
    expect([custom.exitCode, custom.stderr]).toEqual([2, expect.stringContaining("its own output validator")]);
  });
});

test("verify finds a mistake that no case catches", async () => {
  const assignment = join(folder(), "new");
  await gridgrade(["init", assignment]);
  const source = readFileSync(join(assignment, "assignment.ts"), "utf8");
  writeFiles(assignment, { "assignment.ts": edited(source, "row.slice(0, -1)", "row.slice(0, 50)") });
  const { exitCode, stdout } = await gridgrade(["verify", assignment]);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/skips-last-column.*FAULT: not caught/)]);
});

test("a broken assignment.ts is named with its cause", async () => {
  const source = readFileSync("templates/typescript/assignment.ts", "utf8");
  await expect(loadAssignment(folder({ "assignment.ts": edited(source, '["adds"]', '["ads"]') }))).rejects.toThrow(
    /needs an unknown check, ads/,
  );
  await expect(loadAssignment(folder({ "assignment.ts": "export const a = 1" }))).rejects.toThrow(/export default/);
  const misspelt = await gridgrade([
    "check",
    folder({ "assignment.ts": edited(source, 'answer: "sums"', 'answer: "sum"') }),
    folder({ "a.js": doubler }),
  ]);
  expect([misspelt.exitCode, misspelt.stderr]).toEqual([2, expect.stringContaining('looks at "sum"')]);
  await expect(loadAssignment(folder({ "assignment.ts": "const = 1" }))).rejects.toThrow(
    /assignment\.ts does not load/,
  );
});

test("the package exports only the authoring API and grade, which grades from a script", async () => {
  const api = await import("../dist/index.js");
  expect(Object.keys(api).sort()).toEqual([
    "anything",
    "defineAssignment",
    "fc",
    "grade",
    "matching",
    "orientationMistakes",
    "printedText",
    "unpredictable",
  ]);
  expect((await api.grade(doubling(), folder({ "a.js": doubler }))).submissions[0].score).toBe(100);
});

test.each([
  ["assignment", settingsSchema],
  ["results", resultsSchema],
])("the %s schema is up to date (npx vitest -u rewrites it)", async (name, schema) => {
  const json = `${JSON.stringify(z.toJSONSchema(schema, { io: "input", target: "draft-7" }), undefined, 2)}\n`;
  await expect(json).toMatchFileSnapshot(`../schemas/${name}.schema.json`);
});
