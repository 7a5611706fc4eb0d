import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assignmentOf } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { edited, fixture, folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks } from "../support/tools.js";

const costs = "costs: { syntax-slip: 10, one-slip: 15 }";
const inPython = edited(stopsEarly, "i < n", "i <= n");
const loop = "total = 0;\nfor (i = 1; i <= n; i++) {\n  total += i;\n}\n";
const right = {
  py: inPython,
  c: `#include <stdio.h>\nint main() {\nint n, i, ${loop.replace(";", ';\nscanf("%d", &n);')}printf("%d", total);\n}\n`,
  cpp: `#include <iostream>\nusing namespace std;\nint main() {\nint n, i, ${loop.replace(";", ";\ncin >> n;")}cout << total;\n}\n`,
  java: `import java.util.Scanner;\npublic class Main {\npublic static void main(String[] a) {\nint n = new Scanner(System.in).nextInt(), i, ${loop}System.out.println(total);\n}\n}\n`,
  js: `const n = Number(require("fs").readFileSync(0, "utf8"));\nlet i, ${loop}console.log(total);\n`,
  ts: `const n: number = Number(require("fs").readFileSync(0, "utf8"));\nlet i, ${loop}console.log(total);\n`,
};
const slipped = (id, extension, ...changes) => {
  let text = right[extension];
  for (let at = 0; at < changes.length; at += 2) text = edited(text, changes[at], changes[at + 1]);
  return { [`${id}/Main.${extension}`]: text };
};
const feedbackIn = (out, id) => readFileSync(join(out, `feedback/${id}.txt`), "utf8").replace(/\s+/g, " ");

describe.skipIf(lacks("python3", "gcc", "g++", "javac"))("a mend", () => {
  test("charges a typing slip once in every language, and points at its line", async () => {
    const slips = {
      colon: ["py", 4, "<= n:", "<= n"],
      indent: ["py", 6, "    i += 1", "   i += 1"],
      name: ["py", 7, "print(total)", "print(totl)"],
      semicolon: ["c", 6, "total += i;", "total += i"],
      header: ["c", 1, "stdio", "stido"],
      namespace: ["cpp", 4, "using namespace std;\n", ""],
      brace: ["cpp", 7, "i;\n}\n", "i;\n"],
      import: ["java", 3, "import java.util.Scanner;\n", ""],
      keyword: ["java", 2, "public class", "public clas"],
      bracket: ["js", 6, "log(total)", "log(total"],
      quote: ["ts", 1, '"utf8"', '"utf8'],
    };
    const files = Object.entries(slips).map(([id, [extension, , ...change]]) => slipped(id, extension, ...change));
    const { by, out, stdout } = await grade(summing(costs), Object.assign({}, ...files));
    for (const [id, [, line]] of Object.entries(slips)) {
      expect(by[id], id).toMatchObject({ status: "graded", score: 90, mend: { before: 0, after: 90 }, review: [] });
      expect([by[id].hints[0].line, by[id].findings[0].id], id).toEqual([line, "syntax-slip"]);
    }
    expect(feedbackIn(out, "semicolon")).toMatch(
      /As you handed it in, your program does not build.*line 6.*A missing or stray semicolon/,
    );
    expect(feedbackIn(out, "name")).not.toContain("print(total)");
    expect(stdout).toMatch(/by kind of slip.*A missing import or include \(2\)/s);
  });

  test("has up to three slips, of which the same edit in several places is one", async () => {
    const two = ["print(total)", "print(total", "i <= n", "i < n"];
    const graded = await grade(summing(costs), {
      ...slipped("same", "c", "total += i;", "total += i", '"%d", total);', '"%d", total)'),
      ...slipped("two", "py", ...two),
      ...slipped("three", "py", ...two, "< n:", "< n"),
      ...slipped("four", "py", ...two, "< n:", "< n", "input()", "inptu()"),
    });
    expect(scoresOf(graded)).toEqual({ same: 90, two: 75, three: 65, four: 0 });
    expect(graded.by.four.status).toBe("build-failed");
  });

  test("charges a wrong name once, though declaring it also gets the program to build", async () => {
    const files = slipped("name", "c", "total += i", "total += k + 1", "i = 1; i <= n", "i = 0; i > n");
    const { by } = await grade(summing(costs, { a: 1, b: 6, c: 40 }), files);
    expect([by.name.score, by.name.mend.slips.map(({ title }) => title).sort()]).toEqual([
      75,
      ["A wrong comparison", "A wrong variable"],
    ]);
  });

  test("charges a missing name beside a slip on its line, where a derived input still needs the name", async () => {
    const program = "n = int(input())\nprint(zero + 10 if n != 4 else sum(range(n + 1)))\n";
    const { score, mend } = await check(summing(costs, { a: 3, b: 6, c: 40 }), { "a.py": program });
    expect([score, mend.slips.map(({ finding }) => finding)]).toEqual([75, ["syntax-slip", "one-slip"]]);
  });

  test("shows each failure under the slip behind it, and the instructor the whole edit", async () => {
    const rubric = 'rubric: [{ id: t, points: 80, cases: ["*"] }, { id: d, points: 20, manual: true }]';
    const { by, out, stdout } = await grade(summing(`${costs}\n${rubric}`, { a: 3, b: 6, c: 40 }), {
      "two.py": `${edited(stopsEarly, "print(total)", "print(total if n < 9 else totl)")}`,
      ...slipped("same", "c", "total += i;", "total += i", '"%d", total);', '"%d", total)'),
    });
    const shown = by.two.findings.map(({ id, example }) => [id, example.problem?.line]);
    expect(shown.sort()).toEqual([
      ["one-slip", undefined],
      ["syntax-slip", 7],
    ]);
    expect(feedbackIn(out, "two")).toContain("gets 0 of the 80 automatic points");
    expect(stdout.replace(/\s+/g, " ")).toContain('→ total += i; … printf("%d", total);');
  });

  test("earns nothing for stored answers, a wrong method or an echo, though the student is shown the error", async () => {
    const { by } = await grade(summing(costs), {
      "table.py": "n = int(input())\nprint({3: 6, 6: 21, 40: 820}.get(n, 0)\n",
      "key.py": "n = input()\nprint({3: 6, 6: 21, 40: 820}[n])\n",
      "method.py": "n = int(input())\nprint(2 ** n - n\n",
    });
    for (const result of Object.values(by)) expect([result.score, result.mend], result.id).toEqual([0, undefined]);
    expect(by.method).toMatchObject({ status: "build-failed", hints: [{ line: 2, kind: "edit" }] });

    const cases = Object.fromEntries([1, 5, 12, 30].map((n) => [`n${n}`, [`${n}\n`, `${n + 1}\n`]]));
    const next = assignmentOf(cases, `solution: s.py\n${costs}`, { "s.py": "print(int(input()) + 1)" });
    expect((await check(next, { "a.py": "n = int(input())\nprint(n)\n" })).score).toBe(0);
  });

  test("earns nothing for a bug of the starter's, under any names and in a pack, but does for the student's own", async () => {
    const assignment = summing(`${costs}\nstarter: start.py`);
    writeFileSync(join(assignment, "start.py"), stopsEarly);
    const renamed = stopsEarly.replaceAll("total", "s");
    const graded = await grade(assignment, {
      "renamed.py": renamed,
      "turned.py": edited(stopsEarly, "i < n", "n > i"),
      "own.py": edited(inPython, "<= n:", "<= n"),
      "both.py": edited(stopsEarly, "print(total)", "print(total"),
    });
    expect(scoresOf(graded)).toEqual({ renamed: 0, turned: 0, own: 90, both: 0 });
    const pack = join(folder(), "pack");
    await gridgrade(["pack", assignment, "--for", "student", "--out", pack]);
    expect((await check(join(pack, "assignment"), { "a.py": renamed })).score).toBe(0);
  });

  test("never takes from a library what the student was to write", async () => {
    const cases = { a: ["4\n", "2\n"], b: ["81\n", "9\n"], c: ["25\n", "5\n"] };
    const scoreWith = async (solution) =>
      (
        await check(assignmentOf(cases, `solution: s.py\n${costs}`, { "s.py": solution }), {
          "a.py": "print(int(sqrt(int(input()))))\n",
        })
      ).score;
    const printing = "print(int(sqrt(int(input()))))\n";
    expect(await scoreWith(`def sqrt(n):\n    return n ** 0.5\n${printing}`)).toBe(0);
    expect(await scoreWith(`from math import sqrt\n${printing}`)).toBe(90);
  });

  test("under unit tests goes on the review list, and is refused for a reworded line of the starter's", async () => {
    const tests = [1, 2, 5, 9]
      .map((n) => `    def test_${n}(self): self.assertEqual(a.twice(${n}), ${2 * n})\n`)
      .join("");
    const gradeWith = async (yaml) => {
      const assignment = folder({
        "assignment.yaml": `unitTests: [test_a.py]\n${costs}\n${yaml}`,
        "test_a.py": `import unittest, a\nclass T(unittest.TestCase):\n${tests}`,
        "start/a.py": "def twice(n):\n    return n * 3\n",
      });
      return (await grade(assignment, { "s/a.py": "def twice(n):\n    return 3 * n\n" })).by.s;
    };
    expect(await gradeWith("")).toMatchObject({ score: 85, review: [expect.stringContaining("no further input")] });
    expect((await gradeWith("starter: start")).score).toBe(0);
  });

  test("is only offered where slips have no cost, and check never exits with 0 for one", async () => {
    const files = slipped("a", "py", "<= n:", "<= n");
    const { by, stdout } = await grade(summing(), files);
    expect(by.a).toMatchObject({ status: "build-failed", score: 0, mend: { before: 0, after: 90, counts: false } });
    expect(stdout).toMatch(/on offer.*\n +- a: 0 -> 90/);
    const free = await gridgrade(["check", summing("costs: { syntax-slip: 0 }"), folder(files), "--min-score", "50"]);
    expect([free.exitCode, free.stdout]).toEqual([1, expect.stringContaining("Score: 100 / 100")]);
  });

  test("keeps its edit from the student unless the assignment has showFixes", async () => {
    const shown = async (yaml) =>
      JSON.stringify(await check(summing(`${costs}\n${yaml}`), { "a.py": stopsEarly })).includes("i <= n");
    expect([await shown(""), await shown("showFixes: true")]).toEqual([false, true]);
  });

  test("is the same under --cold and with any number of jobs", async () => {
    const files = {
      ...slipped("a", "js", "i <= n", "i < n", "log(total)", "log(totl)"),
      ...slipped("b", "c", "&n", "n"),
    };
    const mends = async (...flags) =>
      (await grade(summing(costs), files, flags)).results.submissions.map(({ mend }) => mend);
    const usual = await mends("--jobs", "1");
    expect(usual).toMatchObject([{ after: 75 }, { after: 85 }]);
    expect(await mends("--cold", "--jobs", "4")).toEqual(usual);
  });

  test("of a function must also pass calls that are derived from the drivers' own", async () => {
    const calls = { a: [3, [1, 5, 9], 1], b: [9, [2, 4], 2], c: [0, [1, 3], 0], d: [5, [1, 5, 7, 8], 1] };
    const drivers = Object.entries(calls).flatMap(([id, [limit, values, below]]) => [
      [`tests/${id}.py`, `from below import below\nprint(below(${limit}, ${JSON.stringify(values)}))\n`],
      [`tests/${id}.out`, `${below}\n`],
    ]);
    const counting = (test) =>
      `def below(limit, values):\n    count = 0\n    for value in values:\n        if ${test}:\n            count += 1\n    return count\n`;
    const root = folder({ ...Object.fromEntries(drivers), "solution/below.py": counting("value < limit") });
    const init = await gridgrade(["init", "a", "--from-tests", "tests", "--solution", "solution"], { cwd: root });
    expect(init.stdout.replace(/\s+/g, " ")).toMatch(/10 points .*syntax-slip.* 15 .*one-slip/);
    const graded = await grade(join(root, "a"), {
      "slip/below.py": counting("value <= limit"),
      "name/below.py": counting("value < limit").replace("def below", "def belwo"),
      // With < it passes the four tests, and still never counts a 7 or a 3.
      "fitted/below.py": counting("value <= limit and str(value) not in '37'").replace(
        "count += 1",
        "count += int(value in (1, 2, 4, 5))",
      ),
    });
    expect(scoresOf(graded)).toEqual({ slip: 85, name: 90, fitted: 75 });
  });

  test("leaves a named mistake its own cost in a built-in assignment", async () => {
    const example = readFileSync("submissions/grid-scan/y-from-top-python/grid_scan.py", "utf8");
    const { score, findings } = await check("grid-scan", { "grid_scan.py": example.replace(/:\n/, "\n") });
    expect([score, findings.filter(({ cost }) => cost > 0).map(({ id }) => id)]).toEqual([
      75,
      ["syntax-slip", "y-from-top"],
    ]);
    expect((await check("grid-scan", { "grid_scan.py": fixture("scan.py") })).mend).toBeUndefined();
  });
});
