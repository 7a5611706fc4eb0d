// What is said of a program that nothing mends.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assignmentOf, doubling } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("python3", "gcc", "g++", "javac"))("a program that nothing mends", () => {
  const crashing = {
    "python.py": "n = int(input())\nitems = [1, 2]\nprint(items[n * 7])\n",
    "c.c":
      '#include <stdio.h>\nint main() { int n, items[2] = {0}; scanf("%d", &n);\nprintf("%d", items[n * 70000000]); }',
    "cpp.cpp":
      "#include <iostream>\n#include <vector>\nint main() { int n; std::cin >> n; std::vector<int> items(2);\nstd::cout << items.at(n * 7); }",
    "java/Main.java":
      "class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); int[] items = {1, 2};\nSystem.out.println(items[n * 7]); } }",
    "javascript.js":
      'const n = +require("fs").readFileSync(0, "utf8"), items = [1, 2];\nconsole.log(items[n * 7].x);\n',
  };

  test("is told the values on the line of its crash, but never those of a hidden test", async () => {
    const { by, out } = await grade(doubling(), crashing);
    const valuesOf = ({ checks }) => checks.find(({ id }) => id === "five").example.problem.values.toSorted();
    expect(Object.values(by).map(valuesOf)).toEqual([
      ["n = 5"],
      ["items.size() = 2", "n = 5"],
      ["items = [1, 2]", "n = 5"],
      ["items = [1,2]", "n = 5"],
      ["items = [1, 2]", "n = 5"],
    ]);
    expect(readFileSync(join(out, "feedback/python.txt"), "utf8").replace(/\s+/g, " ")).toContain(
      "Just before that, n = 5, and items = [1, 2].",
    );

    const secret = assignmentOf({ open: ["0\n", "1\n"], hidden: ["4711\n", "9\n"] });
    expect(JSON.stringify(await check(secret, { "a.py": crashing["python.py"] }))).not.toContain("4711");
  });

  test("is shown a pitfall only where a failing run goes through it", async () => {
    const program = (condition) =>
      `n = int(input())\nitems = [n]\nif ${condition}:\n    items = items.sort()\nprint(n ** 3 + 77)\n`;
    const { by } = await grade(doubling(), { "through.py": program("n > 0"), "past.py": program("n < 0") });
    expect([by.through.hints, by.past.hints]).toMatchObject([[{ kind: "pitfall", line: 4 }], []]);
  });

  test("is told what its failing inputs share, and the smallest of them", async () => {
    const cases = Object.fromEntries(
      [-400, -250, 0, 30, 170, 900].map((n, at) => [`t${at}`, [`${n}\n`, `${2 * Math.abs(n)}\n`]]),
    );
    const assignment = assignmentOf(cases, "solution: s.py", { "s.py": "print(2 * abs(int(input())))" });
    const { notes } = await check(assignment, { "a.py": "n = int(input())\nprint(sum(2 for _ in range(n)))\n" });
    expect(notes).toEqual([
      expect.stringContaining("fails whenever the input has a negative number"),
      expect.stringMatching(/smallest input .* `-\d\d?`/),
    ]);
  });

  test("is shown the arguments of a failing unit test", async () => {
    const tests =
      "import unittest, a\nclass T(unittest.TestCase):\n    def test_all(self):\n        for n in (0, 7):\n            with self.subTest(n=n):\n                self.assertEqual(a.twice(n), 2 * n)\n";
    const assignment = folder({ "assignment.yaml": "unitTests: [test_a.py]", "test_a.py": tests });
    expect(JSON.stringify((await check(assignment, { "a.py": "def twice(n):\n    return 0\n" })).checks)).toContain(
      "(n=7)",
    );
  });

  test("verify lists the lines of the solution that no test runs", async () => {
    const assignment = doubling("solution: s.py");
    writeFileSync(join(assignment, "s.py"), "n = int(input())\nif n < 0:\n    n = 0\nprint(2 * n)\n");
    expect((await gridgrade(["verify", assignment])).stdout.replace(/\s+/g, " ")).toContain(
      "full marks: s.py, line 3.",
    );
  });
});
