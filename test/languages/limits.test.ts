import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { isLinux } from "../support/files.js";
import { scoresOf, verdictsOf } from "../support/results.js";
import { withGrader } from "../support/runs.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("python3"))("limits", () => {
  test("floods, hogs, loops and sleepers each get their verdict, and the batch goes on", async () => {
    const graded = await grade(doubling("limits: { cpuSeconds: 0.5, wallSeconds: 0.5, memoryMb: 128 }"), {
      "stdout.py": "for n in range(9000000): print('line', n, ' ' * 400)",
      "stderr.py": "import sys\nfor n in range(9000000): print('line' * 99, file=sys.stderr)",
      "file.py": "f = open('big', 'w')\nfor n in range(200): f.write('x' * 1000000)",
      "memory.py": "kept = [bytearray(10000000) for n in range(200)]",
      "loop.py": "import time\nend = time.time() + 60\nwhile time.time() < end: pass",
      "sleep.py": "import time\ntime.sleep(60)",
      "clock.py": "import time\ntime.time()\ntime.sleep(60)",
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
      clock: "timed-out",
      good: "passed",
    });
    if (isLinux) expect(verdicts).toMatchObject({ file: "output-limit", memory: "memory-limit" });
    expect(graded.by.stdout.checks[0].example.actual).toMatch(/^line 0 +\nline 1 +\n/);
    expect(statSync(join(graded.out, "results.json")).size).toBeLessThan(200_000);
  });

  test("a program that reads past the end of its typed input, and then stands still, is ended", async () => {
    const text = "import sys, threading\nfor _ in range(3): sys.stdin.readline()\nthreading.Event().wait()";
    const yaml = "limits: { cpuSeconds: 0.5, wallSeconds: 0.5 }";
    const [run] = await withGrader(
      (runsOf) =>
        runsOf({ "a.py": text }, { kind: "dialog", player: (terminal) => terminal.type("1"), endsInput: true }, [
          "typed",
        ]),
      { yaml },
    );
    expect(run.ending).toBe("timed-out");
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
      "split.py": "import os, time\ntime.time()\nos.write(1, b'\\xc3')\ntime.sleep(0.05)\nos.write(1, b'\\xa9\\n')",
    });
    expect([verdictsOf(graded.by.odd), graded.by.split.score]).toEqual([["wrong-output"], 100]);
    for (const file of ["feedback/odd.txt", "students/odd.html", "index.html", "results.json"]) {
      expect(readFileSync(join(graded.out, file), "utf8")).not.toMatch(/[^\P{Cc}\n]/u);
    }
    expect(readFileSync(join(graded.out, "feedback/odd.txt"), "utf8")).toContain("\\x1b[2J");
  });
});
