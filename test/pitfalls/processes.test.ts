import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  assignmentOf,
  check,
  doubler,
  doubling,
  edited,
  fixture,
  folder,
  grade,
  isLinux,
  lacks,
  lostItems,
  processesWith,
  scoresOf,
  start,
  until,
  verdictsOf,
} from "../support.js";

describe.skipIf(lacks("gcc"))("C", () => {
  test("a menu that prints for ever on q is stopped, and earlier answers keep their credit", async () => {
    const result = await check("grid-exam", {
      "a.c": edited(fixture("exam.c"), 'if (scanf("%d", &choice) != 1) break;', 'scanf("%d", &choice);'),
    });
    expect([result.score, lostItems(result)]).toEqual([95, ["menu"]]);
    expect(verdictsOf(result)).toContain("output-limit");
  });

  test("what is printed before an abort is credited, and the crash is put in plain words at its line", async () => {
    const result = await check("grid-exam", {
      "a.c": edited(fixture("exam.c"), "    for (;;) {", "    abort();\n    for (;;) {"),
    });
    expect(result.items.find(({ id }) => id === "load").score).toBe(25);
    const { example } = result.checks.find(({ verdict }) => verdict === "crashed");
    expect(example.actual).toContain("- ");
    expect(example.problem).toMatchObject({
      message: expect.stringContaining("aborted"),
      ...(isLinux && { file: "a.c", line: 21 }),
    });
  });

  test("a right program that prints a character at a time is in time, even unbuffered", async () => {
    const program = "#include <stdio.h>\nint main() { for (int n = 0; n < 60000; n++) putchar('x'); }";
    expect((await check(assignmentOf({ long: ["", "x".repeat(60000)] }), { "a.c": program }, ["--cold"])).score).toBe(
      100,
    );
  });

  test("an exit status that looks like a signal's is no crash", async () => {
    const program = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); return 139; }';
    expect((await check(doubling(), { "a.c": program }, ["--cold"])).score).toBe(100);
  });
});

describe.skipIf(lacks("python3"))("limits", () => {
  test("floods, hogs, loops and sleepers each get their verdict, and the batch goes on", async () => {
    const graded = await grade(doubling("limits: { cpuSeconds: 0.5, wallSeconds: 0.5, memoryMb: 128 }"), {
      "stdout.py": "for n in range(9000000): print('line', n, ' ' * 400)",
      "stderr.py": "import sys\nfor n in range(9000000): print('line' * 99, file=sys.stderr)",
      "file.py": "f = open('big', 'w')\nfor n in range(200): f.write('x' * 1000000)",
      "memory.py": "kept = [bytearray(10000000) for n in range(200)]",
      "loop.py": "import time\nend = time.time() + 60\nwhile time.time() < end: pass",
      "sleep.py": "import time\ntime.sleep(60)",
      "good.js": doubler,
    });
    const verdicts = Object.fromEntries(
      Object.entries(graded.by).map(([id, result]) => [id, verdictsOf(result).join()]),
    );
    expect(verdicts).toMatchObject({
      stdout: "output-limit",
      stderr: "output-limit",
      loop: "timed-out",
      sleep: "timed-out",
      good: "passed",
    });
    if (isLinux) expect(verdicts).toMatchObject({ file: "output-limit", memory: "memory-limit" });
    expect(graded.by.stdout.checks[0].example.actual).toMatch(/^line 0 +\nline 1 +\n/);
    expect(statSync(join(graded.out, "results.json")).size).toBeLessThan(200_000);
  });

  test("exiting without reading a megabyte of input is a normal verdict", async () => {
    const assignment = assignmentOf({ big: ["1234567\n".repeat(131072), "done\n"] });
    const graded = await grade(assignment, {
      "quick.py": "print('done')",
      "all.py": "import sys\nprint('done' * (len(sys.stdin.read()) == 2 ** 20))",
    });
    expect(scoresOf(graded)).toEqual({ quick: 100, all: 100 });
  });

  test("odd bytes get a normal verdict and harm no report, and a character split over two writes is whole", async () => {
    const graded = await grade(assignmentOf({ accent: ["", "é\n"] }), {
      "odd.py": "import os\nos.write(1, b'\\xff\\x00\\x1b[2J\\x07')",
      "split.py": "import os, time\nos.write(1, b'\\xc3')\ntime.sleep(0.05)\nos.write(1, b'\\xa9\\n')",
    });
    expect([verdictsOf(graded.by.odd), graded.by.split.score]).toEqual([["wrong-output"], 100]);
    for (const file of ["feedback/odd.txt", "students/odd.html", "index.html", "results.json"]) {
      expect(readFileSync(join(graded.out, file), "utf8")).not.toMatch(/[^\P{Cc}\n]/u);
    }
    expect(readFileSync(join(graded.out, "feedback/odd.txt"), "utf8")).toContain("\\x1b[2J");
  });
});

describe.skipIf(!isLinux || lacks("python3")).each(["auto", "none"])(
  "with --sandbox %s, nothing is left behind",
  (sandbox) => {
    const leavesChild = (mark, then) =>
      `import subprocess, sys, time\nsubprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)", "${mark}"], start_new_session=True)\n${then}`;

    test("by a child that holds the pipe", async () => {
      const mark = `left-${process.pid}-${sandbox}`;
      expect(
        (await check(doubling(), { "a.py": leavesChild(mark, "print(2 * int(input()))") }, ["--sandbox", sandbox]))
          .score,
      ).toBe(100);
      expect(processesWith(mark)).toEqual([]);
    });

    test.each(["SIGINT", "SIGKILL"])("after %s", async (signal) => {
      const [mark, temp] = [`stopped-${process.pid}-${sandbox}-${signal}`, folder()];
      const args = [
        "grade",
        doubling("limits: { wallSeconds: 50 }"),
        folder({ "a.py": leavesChild(mark, "time.sleep(60)") }),
      ];
      const run = start([...args, "--out", folder(), "--sandbox", sandbox], { env: { ...process.env, TMPDIR: temp } });
      await until(() => processesWith(mark).length > 0);
      run.child.kill(signal);
      await run.ended;
      await expect
        .poll(() => [...processesWith(mark), ...processesWith(temp), ...readdirSync(temp)], { timeout: 20_000 })
        .toEqual([]);
    });
  },
);

test.skipIf(lacks("javac"))("30 copies of a Java program with 16 jobs get 30 equal scores", async () => {
  const program = (n) =>
    `class Main${n} { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }`;
  const copies = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`s${n}.java`, program(n)]));
  const graded = await grade(doubling("limits: { cpuSeconds: 1, wallSeconds: 1 }"), copies, ["--jobs", "16"]);
  expect(Object.values(scoresOf(graded))).toEqual(new Array(30).fill(100));
});

test.each([
  [
    "reader",
    "read: (transcript) =>",
    'read: (transcript) => printedText(transcript).includes("boom") ? JSON.parse("{") :',
  ],
  ["reference", "const rows: number[][] = [];", 'const rows: number[][] = height > 2 ? JSON.parse("{") : [];'],
])("a %s that throws is a grader error: never a pass, never a zero", async (_, part, replacement) => {
  const assignment = folder({
    "assignment.ts": edited(readFileSync("templates/typescript/assignment.ts", "utf8"), part, replacement),
  });
  const graded = await grade(assignment, { "a.js": 'console.log("boom")' });
  expect([graded.exitCode, graded.by.a.status, graded.by.a.score, verdictsOf(graded.by.a)]).toEqual([
    3,
    "not-graded",
    null,
    ["grader-error"],
  ]);
});
