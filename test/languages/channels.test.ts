// Arguments, the exit status, standard error and written files; and checkers.
import { describe, expect, test } from "vitest";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { check, grade } from "../support/command-line.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const node = 'require("fs").writeFileSync(process.argv[2], process.argv[3]); console.error("saved"); process.exit(3);';
const python = "import sys\nopen(sys.argv[1], 'w').write(sys.argv[2])\nprint('saved', file=sys.stderr)\nsys.exit(3)";
const c =
  '#include <stdio.h>\nint main(int n, char **a) { fputs(a[2], fopen(a[1], "w")); fputs("saved", stderr); return 3; }';

describe.skipIf(lacks("python3", "javac", "gcc", "g++"))("with every toolchain", () => {
  test("arguments go in, and the status, standard error and a file come out", async () => {
    const assignment = assignmentOf(
      { one: ["", ""] },
      "cases: { one: { args: [out.txt, é $x], exitStatus: 3, stderr: err.txt, writes: { out.txt: out.txt } } }",
      { "cases/one/err.txt": "saved\n", "cases/one/out.txt": "é $x\n" },
    );
    const graded = await grade(assignment, {
      "python/a.py": python,
      "c/a.c": c,
      "cpp/a.cpp": c,
      "js/a.js": node,
      "ts/a.ts": node,
      "java/A.java":
        'class A { public static void main(String[] a) throws Exception { java.nio.file.Files.writeString(java.nio.file.Path.of(a[0]), a[1]); System.err.print("saved"); System.exit(3); } }',
      "status/a.py": python.replace("exit(3)", "exit()"),
      "silent/a.py": python.replace("'saved'", "''"),
      "stale/a.py": python.replace("open(", "#"),
      "stale/out.txt": "é $x\n",
      "linked/a.py": python.replace("open(", "import os; os.symlink(sys.executable, 'out.txt')#"),
    });
    const wrong = {
      status: "exit status",
      silent: "standard error",
      stale: "the file out.txt",
      linked: "the file out.txt",
    };
    for (const [id, { score, checks }] of Object.entries(graded.by))
      expect([id, score, checks[0].example?.difference.label]).toEqual([id, wrong[id] ? 0 : 100, wrong[id]]);
    expect(graded.by.linked.checks[0].example.difference.actual).toBe("(no such file was written)");
  });

  test("a program knows its own name as it would by hand", async () => {
    const assignment = assignmentOf(
      { one: ["", "^(\\./tool|tool\\.py)$"] },
      "compare: pattern\ncases: { one: { args: [] } }",
    );
    const programs = {
      "c/tool.c": "int main(int n, char **a) { puts(a[0]); }",
      "py/tool.py": "import sys\nprint(sys.argv[0])",
    };
    expect(scoresOf(await grade(assignment, programs))).toEqual({ c: 100, py: 100 });
  });

  test("an answer on standard error, and a program that never reads, are told so", async () => {
    const { by } = await grade(doubling(), {
      "stream.py": "import sys\nprint(2 * int(input()), file=sys.stderr)",
      "deaf.py": "def main():\n  print(2 * int(input()))",
      "wrong.py": "print(3 * int(input()))",
    });
    const outline = ({ score, findings }) => [score, ...findings.map(({ id }) => id)];
    expect([by.stream, by.deaf, by.wrong].map(outline)).toEqual([[0, "wrong-stream"], [0, "reads-nothing"], [0]]);
  });

  const isEven =
    "import sys\nif int(input()) % 2 == 0: sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('odd')\nsys.exit(43)";
  const programs = { "zero.js": "console.log(0)", "one.js": "console.log(1)" };

  test.each([
    ["program: even.py", { "even.py": isEven }],
    [
      "function: even.ts",
      {
        "even.ts":
          'import type { Checker } from "gridgrade";\nconst check: Checker = ({ actual, input, expected }) => (input && expected && Number(actual) % 2 === 0) || "odd";\nexport default check;',
      },
    ],
  ])("a checker decides, and gives its reason: %s", async (setting, files) => {
    const graded = await grade(doubling(`compare: { mode: checker, ${setting} }`, files), programs);
    expect(scoresOf(graded)).toEqual({ zero: 100, one: 0 });
    expect(graded.by.one.checks[0].example.problem.message).toBe("The checker says: odd");
  });

  test.each([
    ["program: c.py", "print('fine')", "status 0"],
    ["program: c.py", "def (", "cannot be started"],
    ["program: c.c", "int main( {", "cannot be started"],
    ["function: c.ts", "export default () => undefined;", "returned undefined"],
  ])("a checker that fails is never a zero: %s, %s", async (setting, text, why) => {
    const assignment = doubling(`compare: { mode: checker, ${setting} }`, { [setting.split(" ")[1]]: text });
    const result = await check(assignment, { "a.js": doubler });
    expect(result).toMatchObject({ status: "not-graded", graderFault: true, reason: expect.stringContaining(why) });
  });
});
