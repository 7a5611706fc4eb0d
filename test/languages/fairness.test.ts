// A verdict depends on the program and the case alone, and our own trouble is never the student's loss.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { Grader } from "../../src/pipeline/grader.js";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { bin, check, grade, gridgrade } from "../support/command-line.js";
import { folder, isLinux, isRoot } from "../support/files.js";
import { projectOf } from "../support/projects.js";
import { scoresOf, verdictsOf } from "../support/results.js";
import { lacks, pathOf } from "../support/tools.js";

const messageOf = ({ checks }) => checks[0].example.problem.message;

describe.skipIf(!isLinux || lacks("python3", "gcc"))("limits", () => {
  test("waiting for a busy grader to read is not the program's time", async () => {
    const grader = await Grader.open(await loadAssignment(doubling("limits: { wallSeconds: 0.2 }")), {});
    const project = await projectOf({ "a.py": "for n in range(6000): print('x' * 99)" });
    const running = grader.withProgram(project, (program) =>
      program({ files: {}, input: { kind: "typed", text: "" } }),
    );
    let isOver = false;
    const ended = running.finally(() => {
      isOver = true;
      return grader.close();
    });
    while (!isOver) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
      await delay(0);
    }
    const { ending, turns } = await ended;
    expect([ending, turns[0].printed.length]).toEqual(["exited", 600_000]);
  });

  test("endless printing is called that, whether fast or slow", async () => {
    const graded = await grade(assignmentOf({ one: ["", "x\n"] }, "limits: { wallSeconds: 1 }"), {
      "fast.py": "while True: print('x' * 99)",
      "slow.py": "import time\nwhile True:\n    print('x')\n    time.sleep(0.02)",
      "clock.py": "import time\nwhile time.time():\n    print('x')\n    time.sleep(0.02)",
    });
    expect([messageOf(graded.by.fast), messageOf(graded.by.slow), messageOf(graded.by.clock)]).toEqual([
      expect.stringContaining("printed far too much"),
      expect.stringContaining("kept printing"),
      expect.stringContaining("kept printing"),
    ]);
  });

  test("an earlier timeout does not cut a slow case short, with one job or many", async () => {
    const cases = Object.fromEntries(["a1", "a2", "b"].map((name) => [name, [`${name}\n`, `${name}\n`]]));
    const program =
      "import time\nname = input()\nwhile name[0] == 'a' or time.process_time() < 0.45: pass\nprint(name)";
    for (const jobs of ["1", "4"]) {
      const { checks } = await check(assignmentOf(cases, "limits: { cpuSeconds: 0.9 }"), { "a.py": program }, [
        "--jobs",
        jobs,
      ]);
      expect(checks.map(({ verdict }) => verdict)).toEqual(["timed-out", "timed-out", "passed"]);
    }
  });

  test("the output limit follows the expected output, and a large wrong one needs little more memory than a right one", async () => {
    const assignment = assignmentOf({ large: ["", `${"1 ".repeat(49)}1\n`.repeat(50_000)] });
    const printing = (last) => ({ "a.py": `print(('1 ' * 49 + '1\\n') * 49999 + '1 ' * 49 + '${last}')` });
    const measured = async (program) => {
      const env = { NODE_OPTIONS: "--require ./bench/peak-memory.cjs", PEAK_FILE: join(folder(), "peak") };
      const result = await check(assignment, program, [], { env });
      return { verdicts: verdictsOf(result), peak: Number(readFileSync(env.PEAK_FILE, "utf8")) };
    };
    const [right, wrong] = [await measured(printing(1)), await measured(printing(2))];
    expect([right.verdicts, wrong.verdicts]).toEqual([["passed"], ["wrong-output"]]);
    expect(wrong.peak).toBeLessThan(2 * right.peak);
  });

  test("the stack may use the memory limit, and endless recursion is called that", async () => {
    const recursing = (stop) =>
      `#include <stdio.h>\nint down(int n) {\n  volatile char frame[100] = {1};\n  return ${stop} ? 0 : frame[0] + down(n - 1);\n}\nint main() { printf("%d", down(300000)); }`;
    const graded = await grade(assignmentOf({ deep: ["", "300000\n"] }, "limits: { memoryMb: 128 }"), {
      "deep.c": recursing("n == 0"),
      "endless.c": recursing("n > 300000"),
      "null.c": "int main() { return *(volatile int *)0; }",
    });
    expect([graded.by.deep.score, messageOf(graded.by.endless), messageOf(graded.by.null)]).toEqual([
      100,
      expect.stringContaining("kept calling itself"),
      expect.stringContaining("null pointer"),
    ]);
  });

  test.skipIf(!isRoot || lacks("bwrap"))(
    "a full temporary disk leaves a program not graded, and that is not cached",
    async () => {
      const program = "open('copy', 'w').write('x' * 5000000)\nprint(2 * int(input()))";
      const [assignment, submissions, out, temp] = [doubling(), folder({ "a.py": program }), folder(), folder()];
      const smallDisk = ["--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", temp, process.execPath, bin];
      const args = ["grade", assignment, submissions, "--out", out, "--sandbox", "none", "--json"];
      const { exitCode, stdout } = await execa("bwrap", [...smallDisk, ...args], {
        env: { TMPDIR: temp },
        reject: false,
      });
      expect([exitCode, JSON.parse(stdout).submissions[0]]).toMatchObject([
        3,
        { score: null, reason: expect.stringContaining("disk") },
      ]);
      expect(scoresOf(await grade(assignment, submissions, ["--sandbox", "none"], { out }))).toEqual({ a: 100 });
    },
  );
});

describe.skipIf(lacks("python3"))("hidden cases", () => {
  const assignment = () => assignmentOf({ "a-hidden": ["7654321\n", "x\n"], b: ["2\n", "4\n"] });

  test("a syntax error at run time fails only its case, and nothing of that case reaches the student", async () => {
    const onHidden = (action) => `import os\nn = input()\nif len(n) > 1:\n    ${action}\nprint(4)`;
    const graded = await grade(assignment(), {
      "raises.py": onHidden("raise SyntaxError(n, (__file__, 1, 1, n))"),
      "forges.py": onHidden("os.write(2, n.encode()); os.write(1, b'\\0\\x1bGGB\\n')"),
      "imports.py": onHidden("__import__('m' + n)"),
      "lazy/main.py": onHidden("import helper"),
      "lazy/helper.py": "def f(:",
      "eager/main.py": "import helper\nprint(4)",
      "eager/helper.py": "def f(:",
    });
    expect(scoresOf(graded)).toEqual({ raises: 50, forges: 50, imports: 50, lazy: 50, eager: 0 });
    expect(graded.by.eager).toMatchObject({ status: "build-failed", problem: { file: "helper.py", line: 1 } });
    for (const part of ["feedback", "students"])
      for (const name of readdirSync(join(graded.out, part)))
        expect(readFileSync(join(graded.out, part, name), "utf8")).not.toContain("7654321");
  });

  test.skipIf(!isLinux || lacks("bwrap"))(
    "a supervisor that has seen a hidden case serves no visible one",
    async () => {
      const grader = await Grader.open(await loadAssignment(assignment()), {});
      const project = await projectOf({ "a.py": "import os\nprint(os.getpid())" });
      const ids = await grader
        .withProgram(project, async (program) => {
          const ids = [];
          for (const hidden of [false, true, true, false])
            ids.push(
              Number(
                (await program({ files: {}, input: { kind: "piped", text: "" }, kase: { hidden } })).turns[0].printed,
              ),
            );
          return ids;
        })
        .finally(() => grader.close());
      // Process ids start again in a new sandbox.
      expect(ids.map((id) => id - ids[0])).toEqual([0, 1, 2, 0]);
    },
  );
});

describe.skipIf(!isLinux || lacks("gcc", "g++"))("the language standard is ours, and not the compiler's", () => {
  const programs = {
    "noHeader.c": '#include <stdio.h>\nmain() { char s[9]; scanf("%s", s); printf("%d", 2 * atoi(s)); }',
    "ownBool.c":
      '#include <stdio.h>\ntypedef enum { false, true } bool;\nint main() { int n; scanf("%d", &n); printf("%d", (1 + true) * n); }',
    "newBool.c":
      '#include <stdio.h>\nint main() { bool one = true; int n; scanf("%d", &n); printf("%d", (1 + one) * n); }',
  };

  test("on a compiler whose defaults are strict and new", async () => {
    const strict = `#!/bin/sh\nfor word; do shift; [ "$word" = -w ] || set -- "$@" "$word"; done\nexec ${pathOf("gcc")} -std=gnu2x -Werror=implicit-function-declaration -Werror=implicit-int "$@"\n`;
    const tools = folder({ gcc: strict });
    chmodSync(join(tools, "gcc"), 0o755);
    for (const env of [{}, { PATH: `${tools}:${process.env.PATH}` }])
      expect(scoresOf(await grade(doubling(), programs, [], { env }))).toEqual({
        noHeader: 100,
        ownBool: 100,
        newBool: 100,
      });
  });
});

test.skipIf(!isLinux)("a folder that cannot be read is not called empty", async () => {
  const submissions = folder({ "closed/a.js": doubler, "half/src/a.js": doubler, "open/a.js": doubler });
  const closed = ["closed", "half/src"].map((path) => join(submissions, path));
  for (const path of closed) chmodSync(path, 0);
  const args = ["grade", doubling(), submissions, "--out", folder(), "--sandbox", "none", "--json"];
  // Root may read anything, unless it gives up that right.
  const asOwner = ["--bounding-set=-dac_override,-dac_read_search", process.execPath, bin];
  const { exitCode, stdout } = await (isRoot
    ? execa("setpriv", [...asOwner, ...args], { reject: false })
    : gridgrade(args));
  for (const path of closed) chmodSync(path, 0o755);
  expect([exitCode, JSON.parse(stdout).submissions.map(({ score, reason }) => reason ?? score)]).toEqual([
    3,
    [expect.stringContaining("permission denied"), expect.stringContaining("permission denied"), 100],
  ]);
});
