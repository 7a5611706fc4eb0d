import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "../../src/2-parse/project.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { under } from "../../src/files/read.js";
import { printedText } from "../../src/model/transcript.js";
import { Grader } from "../../src/pipeline/grader.js";
import { invocationOf } from "../../src/run/invocation.js";
import { assignmentOf, doubling } from "../support/assignments.js";
import { check, grade } from "../support/command-line.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const verdictsOf = ({ checks }) => Object.fromEntries(checks.map(({ id, verdict }) => [id, verdict]));
const cDriver = (print) => (call) => `#include "base.h"\nint ${call}(int);\nint main(void) { ${print(`${call}(3)`)} }`;
const nodeDriver = (call) => `import { ${call} } from "./sums.js";\nconsole.log(${call}(3));`;

/** Each has a driver for one call, a provided file that holds a base of 10, and a student's file with some functions. */
const table = {
  py: {
    tool: "python3",
    driver: (call) => `from sums import ${call}\nprint(${call}(3))`,
    provided: (base) => ({ "base.py": `BASE = ${base}` }),
    own: (calls) => ({
      "sums.py": `from base import BASE\n${calls.map((call) => `def ${call}(n): return n + BASE`).join("\n")}`,
    }),
  },
  java: {
    tool: "javac",
    driver: (call) => `class Driver { public static void main(String[] a) { System.out.println(Sums.${call}(3)); } }`,
    provided: (base) => ({ "Base.java": `class Base { static int VALUE = ${base}; }` }),
    own: (calls) => ({
      "Sums.java": `class Sums { ${calls.map((call) => `static int ${call}(int n) { return n + Base.VALUE; }`).join(" ")} }`,
    }),
  },
  c: {
    tool: "gcc",
    driver: (call) => `#include <stdio.h>\n${cDriver((value) => `printf("%d", ${value});`)(call)}`,
    provided: (base) => ({ "base.h": `#define BASE ${base}` }),
    own: (calls) => ({
      "sums.c": `#include "base.h"\n${calls.map((call) => `int ${call}(int n) { return n + BASE; }`).join("\n")}\nint main(void) { return 1; }`,
    }),
  },
  cpp: {
    tool: "g++",
    driver: (call) => `#include <cstdio>\n${cDriver((value) => `std::printf("%d", ${value});`)(call)}`,
    provided: (base) => ({ "base.h": `const int BASE = ${base};` }),
    own: (calls) => ({
      "sums.cpp": `#include "base.h"\n${calls.map((call) => `int ${call}(int n) { return n + BASE; }`).join("\n")}`,
    }),
  },
  js: {
    driver: nodeDriver,
    provided: (base) => ({ "base.js": `export const BASE = ${base};` }),
    own: (calls) => ({
      "sums.js": `import { BASE } from "./base.js";\n${calls.map((call) => `export const ${call} = (n) => n + BASE;`).join("\n")}`,
    }),
  },
  ts: {
    driver: nodeDriver,
    provided: (base) => ({ "base.ts": `export const BASE: number = ${base};` }),
    own: (calls) => ({
      "sums.ts": `import { BASE } from "./base";\n${calls.map((call) => `export const ${call} = (n: number) => n + BASE;`).join("\n")}`,
    }),
  },
};

describe.each(Object.entries(table))("drivers in .%s", (extension, { tool, driver, provided, own }) => {
  test.skipIf(tool && lacks(tool))("use the student's code with the provided code, and fail alone", async () => {
    const assignment = assignmentOf(
      { first: ["", "13\n"], second: ["", "13\n"] },
      `provided: [given]\ncases: { "*": { driver: Driver.${extension} } }`,
      {
        [`cases/first/Driver.${extension}`]: driver("plus"),
        [`cases/second/Driver.${extension}`]: driver("more"),
        ...under("given", provided(10)),
      },
    );
    const graded = await grade(assignment, {
      ...under("plain", own(["plus", "more"])),
      ...under("changed/project/src", { ...own(["plus", "more"]), ...provided(99) }),
      ...under("short", own(["plus"])),
    });
    expect(scoresOf(graded)).toEqual({ plain: 100, changed: 100, short: 50 });
    expect(graded.by.short.checks[1].example.problem.message).toMatch(
      /^The test needs more\b.*which your code does not have/,
    );
    expect(graded.by.changed.sources.map(({ path }) => path.split("/").at(-1))).toEqual(Object.keys(own([])));
  });
});

describe.skipIf(lacks("python3", "javac", "gcc"))("several parts", () => {
  test.each([
    ["py", (n) => `import os\nprint(${n}, id(os))`],
    [
      "java",
      (n) =>
        `class Driver { public static void main(String[] a) { System.out.println("${n} " + ProcessHandle.current().info().startInstant().get()); } }`,
    ],
  ])("one supervisor serves every .%s driver, each with its own code", async (extension, driver) => {
    const drivers = Object.fromEntries([1, 2, 3].map((n) => [`cases/t${n}/Driver.${extension}`, driver(n)]));
    const yaml = `cases: { "*": { driver: Driver.${extension} } }`;
    const loaded = await loadAssignment(assignmentOf({ t1: ["", ""], t2: ["", ""], t3: ["", ""] }, yaml, drivers));
    const project = await parse([{ path: `A.${extension}`, bytes: Buffer.of() }], loaded.assignment);
    const grader = await Grader.open(loaded, {});
    onTestFinished(() => grader.close());
    const runs = await grader.withProgram(project, async (_, { bench }) => {
      const [runs, program] = [[], bench.programOf(project, "trial")];
      for (const kase of loaded.fixedCases) runs.push(await program(invocationOf(kase)));
      return runs;
    });
    const [, startedAt] = printedText(runs[0]).split(" ");
    expect(runs.map(printedText)).toEqual([1, 2, 3].map((n) => `${n} ${startedAt}`));
  });

  test("a missing or broken program loses only its own cases", async () => {
    const assignment = assignmentOf(
      { a: ["", "a\n"], b: ["", "b\n"], c: ["", "c\n"], d: ["", "d\n"] },
      "cases: { a: { program: a }, b: { program: b }, c: { program: c }, d: { program: d } }",
    );
    const files = { "a.py": "print('a')", "b.py": "if 1:\nprint('b')", "d/main.c": 'int main() { puts("d"); }' };
    const result = await check(assignment, files, ["--jobs", "1"]);
    expect(verdictsOf(result)).toEqual({ a: "passed", b: "crashed", c: "crashed", d: "passed" });
    expect(result.checks.slice(1, 3).map(({ example }) => [example.notStarted, example.problem.message])).toEqual([
      [true, expect.stringContaining("indentation")],
      [true, expect.stringContaining("no program called c")],
    ]);
  });

  test("a program that loops on many cases leaves another its full time", async () => {
    const cases = Object.fromEntries([..."123456", "z"].map((id) => [id, ["1\n", "1\n"]]));
    const assignment = assignmentOf(
      cases,
      'limits: { cpuSeconds: 0.3 }\ncases: { "*": { program: loop }, z: { program: slow } }',
    );
    const result = await check(assignment, {
      "loop.py": "while True: pass",
      "slow.py": "import time\ntime.sleep(0.6)\nprint(1)",
    });
    expect(verdictsOf(result)).toMatchObject({ 1: "timed-out", 6: "timed-out", z: "passed" });
  });

  test("a module that is missing is the student's loss, and a missing library or a broken driver is not", async () => {
    const withDriver = (text) =>
      doubling('solution: answer\ncases: { "*": { driver: t.py } }', {
        "files/t.py": text,
        "answer/twice.py": "def twice(n): return 2 * n",
      });
    const text = "from twice import twice\nprint(twice(int(input())))";
    const missing = await check(withDriver(text), { "other.py": "x = 1", "more.py": "y = 2" });
    expect([missing.score, missing.checks[0].example.problem.message]).toEqual([
      0,
      expect.stringContaining("needs twice.py"),
    ]);
    expect((await check(withDriver(`import gradescope_utils\n${text}`), { "twice.py": "" })).status).toBe("not-graded");
    for (const flaw of ["(", "\0"])
      expect((await check(withDriver(text + flaw), { "twice.py": "" })).reason).toContain(
        "own t.py has a syntax error",
      );
    expect(await check(withDriver(text), { "twice.py": "def twice(n)" })).toMatchObject({
      status: "build-failed",
      problem: { file: "twice.py" },
    });
  });

  test("sources among the shared files are there for building, and a provided main starts the program", async () => {
    const shared = { "files/two.h": "#define TWO 2", "files/Two.java": "class Two { static int IT = 2; }" };
    const java =
      "class Main { public static void main(String[] a) { System.out.println(Two.IT * new java.util.Scanner(System.in).nextInt()); } }";
    const c = '#include "two.h"\nint main() { int n; scanf("%d", &n); printf("%d", TWO * n); }';
    expect(scoresOf(await grade(doubling("", shared), { "java/Main.java": java, "c/main.c": c }))).toEqual({
      java: 100,
      c: 100,
    });
    const main = { "main.c": 'int twice(int);\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }' };
    expect(
      (await check(doubling("provided: [main.c]", main), { "twice.c": "int twice(int n) { return 2 * n; }" })).score,
    ).toBe(100);
  });
});
