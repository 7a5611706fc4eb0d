import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assignmentOf, doubling } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { edited, fixture, folder } from "../support/files.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks } from "../support/tools.js";

// Each stops one too early on line 4. An edit that is tried before the right one never ends.
const loop = "total = 0, i = 1;\nif (n < 0) for (;;);\nwhile (i < n) total += i++;\n";
const slips = {
  "python.py": stopsEarly,
  "c.c": `#include <stdio.h>\nint main() { int n, ${loop.replace(";", '; scanf("%d", &n);')}printf("%d", total); }`,
  "cpp.cpp": `#include <iostream>\nint main() { int n, ${loop.replace(";", "; std::cin >> n;")}std::cout << total; }`,
  "java/Main.java": `class Main { public static void main(String[] a) {\nint n = new java.util.Scanner(System.in).nextInt(), ${loop}System.out.println(total); } }`,
  "javascript.js": `const n = +require("fs").readFileSync(0, "utf8");\nlet ${loop}console.log(total);`,
  "typescript.ts": `const n: number = +require("fs").readFileSync(0, "utf8");\nlet ${loop}console.log(total);`,
};
const edits = ({ hints }) => hints.filter(({ kind }) => kind === "edit");

describe.skipIf(lacks("python3", "gcc", "g++", "javac"))("one small edit", () => {
  test("is found in every language, changes no score, and is shown to the instructor alone", async () => {
    const { by, out, stdout } = await grade(summing(), slips);
    for (const id of ["python", "c", "cpp", "java", "javascript", "typescript"]) {
      expect(by[id], id).toMatchObject({ score: 0, hints: [{ line: 4, edit: expect.stringContaining("i <= n") }] });
    }
    const annotations = (await gridgrade(["export", "github-annotations", join(out, "results.json")])).stdout;
    const [feedback, page, overview] = ["feedback/python.txt", "students/python.html", "index.html"].map((path) =>
      readFileSync(join(out, path), "utf8"),
    );
    expect(feedback).toMatch(
      /Where to look\n +python.py, line 4:\n +\| while i < n:\n +A wrong boundary. Look at the comparison/,
    );
    expect(page).toMatch(/while i &lt; n:<\/span><small>A wrong boundary. Look at the comparison/);
    expect(annotations).toContain(
      "::warning file=python.py,line=4,title=Where to look::A wrong boundary. Look at the comparison",
    );
    expect(feedback + page + annotations).not.toMatch(/(<|&lt;)= n/);
    expect([stdout, overview]).toEqual([expect.stringContaining("i <= n"), expect.stringContaining("i &lt;= n")]);
  });

  test("is found whatever the student's functions are called", async () => {
    const program = (name) => `def ${name}(n):\n    return n * (n - 1) // 2\n\nprint(${name}(int(input())))`;
    const { by } = await grade(summing("costs: { one-slip: 20 }"), {
      "a.py": program("rest"),
      "b.py": program("sleep"),
    });
    expect([by.a.score, by.b.score]).toEqual([80, 80]);
  });

  test("a case whose name starts with a bracket gets hints like any other", async () => {
    const program = { "a.c": '#include <stdio.h>\nint main() { double n = 2;\nprintf("%d", n); }' };
    const { hints } = await check(assignmentOf({ "(1)": ["", "two\n"] }), program);
    expect(hints).toMatchObject([{ kind: "warning", line: 3 }]);
  });

  test("is charged once if one-slip has a cost, beside a fault of form", async () => {
    const prompted = edited(stopsEarly, "input()", 'input("How far? ")');
    const files = {
      "slip.py": stopsEarly,
      "prompted.py": prompted,
      "two.py": edited(stopsEarly, "total = 0", "total = -7"),
    };
    const { by } = await grade(summing("costs: { one-slip: 20, extra-output: 5 }"), files);
    expect([by.slip.score, by.prompted.score, by.two.score]).toEqual([80, 75, 0]);
    expect(by.prompted.hints).toMatchObject([{ line: 4 }, { line: 1, kind: "text" }]);
  });

  test("that only fits the tests is refused by the derived inputs", async () => {
    const halving = { a: ["4\n", "2\n"], b: ["40\n", "20\n"], c: ["9\n", "4\n"], d: ["20\n", "10\n"] };
    // With 9 in place of 8 it passes these four, and no other odd number.
    const files = { "a.py": "n = int(input())\nif n == 8:\n    print(4)\nelse:\n    print((n + 1) // 2)\n" };
    const hinted = async (yaml) =>
      edits(await check(assignmentOf(halving, yaml, { "s.py": "print(int(input()) // 2)" }), files)).map(
        ({ line }) => line,
      );
    expect(await hinted("solution: s.py")).toEqual([5]);
  });

  test("that only a hidden test calls for is kept from the student", async () => {
    const assignment = summing("", { a: 3, b: 6, hidden: 4711 });
    const files = { "a.py": "n = int(input())\nif n >= 4711:\n    n = 0\nprint(sum(range(n + 1)))\n" };
    const { by, out } = await grade(assignment, files);
    expect(by.a.hints).toMatchObject([{ line: 2, hidden: true }]);
    expect(readFileSync(join(out, "feedback/a.txt"), "utf8")).not.toContain("line 2");
    expect((await check(assignment, files)).hints).toEqual([]);
  });

  test("is found from a student pack, which has no solution", async () => {
    const pack = join(folder(), "pack");
    await gridgrade(["pack", summing(), "--for", "student", "--out", pack]);
    expect(edits(await check(join(pack, "assignment"), { "a.py": stopsEarly }))).toMatchObject([{ line: 4 }]);
  });

  test("is found in a function that unit tests call", async () => {
    const tests = [1, 2, 5, 9]
      .map((n) => `    def test_${n}(self): self.assertEqual(sums.twice(${n}), ${2 * n})\n`)
      .join("");
    const assignment = folder({
      "assignment.yaml": "unitTests: [test_sums.py]",
      "test_sums.py": `import unittest, sums\nclass T(unittest.TestCase):\n${tests}`,
    });
    expect(edits(await check(assignment, { "sums.py": "def twice(n):\n    return 3 * n\n" }))).toMatchObject([
      { file: "sums.py", line: 2 },
    ]);
  });
});

describe.skipIf(lacks("gcc", "g++"))("C and C++", () => {
  const inMain = (...lines) =>
    `#include <stdio.h>\n#include <stdlib.h>\nint main() {\n  int n;\n${lines.join("\n")}\n}\n`;

  test("a crash is put on the line that misuses memory, and a warning that bears on it is passed on", async () => {
    const { by } = await grade(doubling(), {
      "heap.c": inMain(
        'scanf("%d", &n); char *a = malloc(8), *b = malloc(8);',
        "for (int i = 0; i < 99; i++) a[i] = 1;",
        "free(b);",
      ),
      "freed.c": inMain("int *a = malloc(8); free(a);", "free(a);"),
      "address.c": inMain("", 'scanf("%d", n);'),
      "vector.cpp": "#include <vector>\nint main() {\n  std::vector<int> v;\n\n\n  return v[0];\n}\n",
      "right.c": inMain('int unset; scanf("%d", &n); if (n < 0) printf("%s", unset);', 'printf("%d", 2 * n);'),
    });
    const said = (id) => by[id].hints.map(({ line, message }) => `${line} ${message}`).join("\n");
    expect(said("heap")).toMatch(/^6 It wrote to memory outside a block/m);
    expect(by.heap.checks[0].example.problem).toMatchObject({ file: "heap.c", line: 6 });
    expect(said("freed")).toMatch(/^6 It freed the same memory twice/m);
    expect(said("address")).toMatch(/^6 The compiler warns: .*missing &/);
    expect(said("vector")).toMatch(/^6 It used a position that is outside a vector/m);
    expect(by.right).toMatchObject({ score: 100, hints: [] });
  });
});

test.skipIf(lacks("python3"))("a slip that a built-in assignment has no name for gets a hint", async () => {
  const right = fixture("scan.py");
  const slip = edited(right, "[-1 - b][a] = ", "[-1 - b][0] = ");
  const line = slip.split("\n").findIndex((text, at) => text !== right.split("\n")[at]) + 1;
  expect(edits(await check("grid-scan", { "grid_scan.py": slip }))).toMatchObject([{ line }]);
});
