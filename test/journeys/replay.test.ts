import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bin, gridgrade } from "../support/command-line.js";
import { edited, fixture, folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

test.skipIf(lacks("python3"))(
  "a failing random case shows its file and lines, and the command shown repeats it",
  async () => {
    const wrong = folder({ "my program/a.py": edited(fixture("scan.py"), '"SW": (-1, -1)', '"SW": (-1, 0)') });
    const { stdout, exitCode } = await gridgrade(["check", "grid-scan", join(wrong, "my program"), "--seed", "42"]);
    expect(exitCode).toBe(1);
    const [, typed, command] = /With this grid\d\.txt:.*?\| (SW \d+ \d+ \d+).*?gridgrade (replay [^\n]*)/s.exec(stdout);
    const replay = await execa(`node ${bin} ${command}`, { shell: true, reject: false });
    expect([replay.exitCode, replay.stdout]).toEqual([1, expect.stringContaining(`«${typed}»`)]);
    const fixed = await gridgrade(["replay", "grid-scan", "test/fixtures/scan.py", command.split(" ").at(-1)]);
    expect(fixed.exitCode).toBe(0);
  },
);
