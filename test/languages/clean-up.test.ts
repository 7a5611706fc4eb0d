import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { check, start, until } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { lacks, processesWith } from "../support/tools.js";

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
