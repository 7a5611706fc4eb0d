import { describe, expect, test } from "vitest";
import { check } from "../support/command-line.js";
import { edited, fixture } from "../support/files.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("python3"))("Python", () => {
  test("trailing spaces, CRLF and a missing final newline pass", async () => {
    const program = `import sys\nout = []\nprint = lambda text="": out.append(text + " ")\n${fixture("scan.py")}sys.stdout.write("\\r\\n".join(out))\n`;
    expect((await check("grid-scan", { "a.py": program })).score).toBe(100);
  });

  test("a program may change to its own folder", async () => {
    const program = edited(fixture("scan.py"), "rows = [", "import os, sys\nos.chdir(sys.path[0])\nrows = [");
    expect((await check("grid-scan", { "a.py": program })).score).toBe(100);
  });

  test("a process that ignores q is seen to be still waiting", async () => {
    const result = await check("grid-exam", { "a.py": edited(fixture("exam.py"), "break", "pass") });
    expect(result.checks.filter(({ verdict }) => verdict !== "passed")).toMatchObject([
      { id: "quits", verdict: "still-waiting" },
    ]);
    expect(result.score).toBe(95);
  });
});
