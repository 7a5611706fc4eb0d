// What only a real solution, starter or student's program can show of an assignment.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { withoutDecisions } from "../../src/6-class/apply.js";
import { writeFiles } from "../../src/files/write.js";
import { assignmentOf } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks } from "../support/tools.js";

const casesOf = (inputs, right) => Object.fromEntries(inputs.map((n) => [`n${n}`, [`${n}\n`, `${right(n)}\n`]]));

describe.skipIf(lacks("python3"))("an assignment's proof", () => {
  test("a word that the solution prints on other inputs is an answer, and one in its docstring is not", async () => {
    const program = (word) => `n = int(input())\nprint("Stock:", 3 * n, "${word}")\n`;
    const solution =
      '"""Prints the boxes."""\nn = int(input())\nprint("Stock:", 3 * n, "crates" if n < 90 else "pallets")\n';
    const assignment = assignmentOf(
      casesOf([2, 5, 11], (n) => `Stock: ${3 * n} crates`),
      "solution: solution.py\ncosts: { wording: 5 }",
      { "solution.py": solution },
    );
    const graded = await grade(assignment, { "other.py": program("pallets"), "own.py": program("boxes") });
    expect(scoresOf(graded)).toEqual({ other: 0, own: 95 });
  });

  test("init remembers the starter, and what would pay for it is off, in a student's pack too", async () => {
    const starter = "n = int(input())\nprint(n * n)  # Put the sentence round it.\n";
    const tests = Object.fromEntries(
      [2, 5, 11].flatMap((n) => [
        [`${n}.in`, `${n}\n`],
        [`${n}.out`, `The square is ${n * n}\n`],
      ]),
    );
    const [given, home] = [folder({ "main.py": starter }), folder()];
    const [assignment, pack] = [join(home, "a"), join(home, "pack")];
    const made = await gridgrade(["init", assignment, "--from-tests", folder(tests), "--starter", given]);
    expect(made.stdout).toContain("The finding wording is off: the starter would otherwise get 95%");
    expect((await gridgrade(["verify", assignment])).stdout).toContain("The finding wording is off");
    await gridgrade(["pack", assignment, "--for", "student", "--out", pack]);
    const { stdout } = await execa(process.execPath, [join(pack, "check.mjs"), given], { reject: false });
    expect(stdout).toContain("0 / 100");
  });

  test("a slip that the starter has earns nothing", async () => {
    const assignment = summing("costs: { one-slip: 20 }\nstarter: start.py");
    writeFiles(assignment, { "start.py": stopsEarly });
    expect((await check(assignment, { "a.py": stopsEarly })).score).toBe(0);
  });

  test("a student's pack leaves out the test that the solution fails, and names neither its texts nor a hidden test", async () => {
    const assignment = assignmentOf(
      { ...casesOf([1, 2, 3, 4], (n) => 2 * n), wrong: ["5\n", "11\n"], "hidden-wrong": ["6\n", "13\n"] },
      "solution: solution.py",
      { "solution.py": 'n = int(input())\nprint(2 * n if n < 99 else "overflowing")\n' },
    );
    const pack = join(folder(), "pack");
    await gridgrade(["pack", assignment, "--for", "student", "--out", pack]);
    expect(readFileSync(join(pack, "assignment", "derived-cases.json"), "utf8")).not.toMatch(
      /overflowing|hidden-wrong/,
    );
    expect((await check(join(pack, "assignment"), { "a.py": "print(2 * int(input()))" })).score).toBe(100);
  });

  test("a table of answers is held for a person, with or without a solution, and a real table is not", async () => {
    const programs = {
      "table.py": "print({3: 6, 6: 21, 40: 820, 17: 153, 25: 325}.get(int(input()), 0))",
      "examples.py": "EXAMPLES = [(6, 21), (40, 820), (17, 153), (25, 325)]\nprint(sum(range(int(input()) + 1)))",
      "honest.py":
        "def f(n):\n    return sum(range(n + 1))\nassert f(6) == 21 and f(40) == 820 and f(17) == 153 and f(25) == 325\nprint(f(int(input())))",
    };
    const inputs = [3, 6, 40, 17, 25];
    const withSolution = summing("", Object.fromEntries(inputs.map((n) => [`n${n}`, n])));
    for (const assignment of [withSolution, assignmentOf(casesOf(inputs, (n) => (n * (n + 1)) / 2))]) {
      const { by, out } = await grade(assignment, programs);
      expect([by.table.held, by.honest.held ?? by.examples.held]).toEqual([
        expect.stringContaining("it passes most or all of the tests"),
        undefined,
      ]);
      expect(readFileSync(join(out, "grades.csv"), "utf8")).toMatch(/^table,,graded,100,100,,,/m);
    }
    const fares = assignmentOf(casesOf([1, 2, 3, 4], (zone) => [0, 12, 19, 31, 44][zone]));
    expect((await check(fares, { "a.py": "print({1: 12, 2: 19, 3: 31, 4: 44}[int(input())])" })).held).toBeUndefined();
  });

  test("a slip that few tests show is mended, and not taken for a table of answers", async () => {
    const cases = casesOf([60, 100, 200, 3600, 4001], (n) => Math.floor(n / 100) + (n % 20));
    const assignment = assignmentOf(cases, "solution: s.py\ncosts: { one-slip: 15 }", {
      "s.py": "n = int(input())\nprint(n // 100 + n % 20)",
    });
    const slip = "n = int(input())\nleast, usual = 60, 200\nprint(n // 100 - n % 20)\n";
    const result = await check(assignment, { "a.py": slip });
    expect([result.score, result.held]).toEqual([85, undefined]);
  });

  test("a table is still held where it, and not a mend of the formula behind it, gives the score", async () => {
    const inputs = [3, 6, 40, 17, 25, 9, 12, 31];
    const cases = { ...Object.fromEntries(inputs.map((n) => [`n${n}`, n])), hidden: 50 };
    const table = inputs.map((n) => `${n}: ${(n * (n + 1)) / 2}`).join(", ");
    const { by } = await grade(summing("costs: { one-slip: 15 }", cases), {
      "a.py": `n = int(input())\nprint({${table}}.get(n, n * (n - 1) // 2))\n`,
    });
    expect(by.a).toMatchObject({ score: 88.89, mend: { after: 88.89 }, held: expect.stringContaining("most or all") });
  });

  test("a mended table is held once the tests that it fails are dropped", async () => {
    const inputs = [3, 6, 40, 17, 25, 9, 12, 31];
    const cases = { ...Object.fromEntries(inputs.map((n) => [`n${n}`, n])), hidden: 50, "hidden-too": 60 };
    const table = inputs.map((n) => `${n}: ${(n * (n + 1)) / 2}`).join(", ");
    const assignment = summing("costs: { one-slip: 15 }", cases);
    const programs = folder({ "a.py": `n = int(input())\nprint({${table}}.get(n, n * (n - 1) // 2))\n` });
    const { by, out } = await grade(assignment, programs);
    expect([by.a.score, by.a.held]).toEqual([85, undefined]);

    const rulings = by.a.checks.flatMap(({ id, verdict }) => (verdict === "passed" ? [] : `*,test:${id},drop,\n`));
    writeFiles(out, { "overrides.csv": `student,item,points,comment\n${rulings.join("")}` });
    const after = (await grade(assignment, programs, [], { out })).by.a;
    expect(after).toMatchObject({ score: 100, held: expect.stringContaining("most or all") });
    expect(after.review).toEqual([after.held]);
    expect(withoutDecisions(after)).toMatchObject({ score: 85, held: undefined, review: [] });
  });

  test("a crash after the last right answer is charged once, and one before it is not forgiven", async () => {
    const cases = { a: ["1\n2\n", "3\n6\n"], b: ["5\n", "15\n"] };
    const graded = await grade(assignmentOf(cases, "costs: { crashes-at-end-of-input: 5 }"), {
      "after.py": "while True:\n    print(3 * int(input()))\n",
      "before.py": "all = []\nwhile True:\n    all.append(3 * int(input()))\n",
    });
    expect(scoresOf(graded)).toEqual({ after: 95, before: 0 });
  });
});

describe.skipIf(lacks("python3", "javac"))("a half", () => {
  const java = (value) =>
    `public class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.printf("%.2f%n", ${value}); } }`;
  const python = 'print(f"{int(input()) / 8:.2f}")\n';
  const eighths = (first, fifth) => ({
    a: ["1\n", first],
    b: ["5\n", fifth],
    c: ["4\n", "0.50\n"],
    d: ["2\n", "0.25\n"],
  });

  test("may be rounded up where the tests have it rounded to even, but no other number may", async () => {
    const graded = await grade(assignmentOf(eighths("0.12\n", "0.62\n")), {
      "right/Main.java": java("n / 8.0"),
      "high/Main.java": java("n / 8.0 + 0.003"),
    });
    expect(scoresOf(graded)).toEqual({ right: 100, high: 50 });
  });

  test.each([
    ["leaves that to its format", { "Main.java": java("n / 8.0") }, { score: 100 }],
    ["rounds by hand", { "s.py": 'print(f"{int(int(input()) * 12.5 + 0.5) / 100:.2f}")' }, { score: 50 }],
    ["is not there", {}, { score: 100, held: expect.stringContaining("rounds halves down") }],
  ])("may be rounded to even, or not, where the solution %s", async (_, solution, result) => {
    const yaml = Object.keys(solution)
      .map((name) => `solution: ${name}`)
      .join();
    const { score, held } = await check(assignmentOf(eighths("0.13\n", "0.63\n"), yaml, solution), { "a.py": python });
    expect({ score, held }).toEqual(result);
  });
});

test.skipIf(lacks("gcc"))("a driver that does not build with the solution costs nobody anything", async () => {
  const driver = (call) => `#include <stdio.h>\nint twice(int);\nint main(void) { printf("%d\\n", ${call}); }\n`;
  const solution = { "twice.c": "int twice(int n) { return 2 * n; }\n" };
  const assignment = assignmentOf(
    { a: ["", "4\n"], b: ["", "6\n"], typo: ["", "8\n"], unlinked: ["", "10\n"] },
    'solution: twice.c\ncases: { "*": { driver: d.c } }',
    {
      ...solution,
      "cases/a/d.c": driver("twice(2)"),
      "cases/b/d.c": driver("twice(3)"),
      "cases/typo/d.c": driver("twice(4, 4)"),
      "cases/unlinked/d.c": driver("twise(5)"),
    },
  );
  expect((await check(assignment, solution)).score).toBe(100);
});
