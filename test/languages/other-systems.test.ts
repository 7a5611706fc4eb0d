// The code paths for Windows and macOS, as far as Linux can play them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { find as findPython } from "../../src/languages/python/toolchain.js";
import { gradeClass } from "../../src/pipeline/grade-class.js";
import { Grader } from "../../src/pipeline/grader.js";
import { isExecutableOn, thisHost } from "../../src/sandbox/host.js";
import { endTree } from "../../src/sandbox/process-tree.js";
import { doubling } from "../support/assignments.js";
import { check } from "../support/command-line.js";
import { edited, fixture, folder, isLinux } from "../support/files.js";
import { macLike, windows } from "../support/hosts.js";
import { projectOf } from "../support/projects.js";
import { scoresOf, verdictsOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

test.skipIf(!isLinux).each([
  ["works", 'kill -TERM "$2"; sleep 1', "SIGTERM"],
  ["fails", "exit 1", "SIGKILL"],
  ["hangs", "exec sleep 60", "SIGKILL"],
])("on Windows, a program is ended when taskkill %s", async (_, action, signal) => {
  const tools = folder({ taskkill: `#!/bin/sh\necho "$@" > "$0.log"\n${action}\n` });
  chmodSync(join(tools, "taskkill"), 0o755);
  const child = spawn("sleep", ["60"]);
  endTree(child, { ...windows, env: { PATH: `${tools}:/bin` } });
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect(readFileSync(join(tools, "taskkill.log"), "utf8")).toBe(`/pid ${child.pid} /T /F\n`);
});

test.skipIf(!isLinux)("on Windows, a Python whose own path cannot be followed is found", async () => {
  const alias = join(folder(), "python.exe");
  symlinkSync("nowhere", alias);
  // Linux takes the Windows path for a bare name, and looks for that on the search path.
  const name = "C:\\Store\\python.exe";
  const tools = folder({ [name]: `#!/bin/sh\nprintf '%s\\n' "${alias}" 3.13.1 "${alias}" "${alias}"` });
  chmodSync(join(tools, name), 0o755);
  const host = {
    ...windows,
    env: { PATH: `C:\\Store;:${tools}` },
    isExecutable: (path) => path === name && isExecutableOn("win32", alias),
  };
  const { value } = await findPython(host)[Symbol.asyncIterator]().next();
  expect(value).toMatchObject({ program: alias, version: "Python 3.13.1" });
});

// Outside Linux the launcher cannot reach the system by number, so it must keep clear of these names.
test.skipIf(lacks("gcc"))("a C program's own read, write, open and raise are not the launcher's", async () => {
  const program = `#include <stdio.h>
int read(void) { int n; scanf("%d", &n); return n; }
void write(int n) { printf("%d\\n", n); }
int open(int n) { return 2 * n; }
int raise(int n) { return n; }
int main(void) { write(raise(open(read()))); }`;
  expect((await check(doubling(), { "a.c": program })).score).toBe(100);
  const object = join(folder(), "launch.o");
  await execa("gcc", ["-c", "dist/runtime/c/launch.c", "-o", object]);
  const needed = (await execa("nm", ["-u", object])).stdout;
  expect(needed).toMatch(/\b_?writev$/m);
  expect(needed).not.toMatch(/\b_?(read|write|open|raise|syscall)$/m);
});

describe.skipIf(!isLinux || lacks("python3", "gcc"))("with no /proc, no prlimit and no sandbox", () => {
  test("dialogs work in Python and C", async () => {
    const batch = await gradeClass("grid-exam", folder({ "python.py": fixture("exam.py"), "c.c": fixture("exam.c") }), {
      host: macLike,
    });
    expect([batch.results.sandbox, scoresOf(batch)]).toEqual(["none", { python: 100, c: 100 }]);
  });

  test("the clock ends a sleeper", async () => {
    const assignment = doubling("limits: { cpuSeconds: 0.3, wallSeconds: 0.3 }");
    const { results } = await gradeClass(
      assignment,
      folder({ "a.py": "import time\ntime.sleep(60)", "b.py": "import time\ntime.time()\ntime.sleep(60)" }),
      {
        host: macLike,
      },
    );
    expect(results.submissions.map(verdictsOf)).toEqual([["timed-out"], ["timed-out"]]);
  });
});

test.skipIf(!isLinux || lacks("gcc")).each([
  ["/proc", thisHost],
  ["silence", macLike],
])("%s tells when a program waits that no launcher can see", async (_, host) => {
  const text = edited(fixture("exam.c"), "int main", "void *unused = (void *)freopen;\nint main");
  const grader = await Grader.open(await loadAssignment("grid-exam"), { host });
  const player = async (terminal) => {
    for (const line of ["1", "0 0", "q"]) await terminal.type(line);
  };
  const { turns, ending } = await grader
    .withProgram(await projectOf({ "a.c": text }), (program) =>
      program({ files: { "test.txt": "1 1\nK 0 0\n" }, input: { kind: "dialog", player } }),
    )
    .finally(() => grader.close());
  expect([turns.map(({ printed }) => printed.replace(/1 gives.*\n/, "")), ending]).toEqual([
    ["K \nChoice: ", "", "That is K\nChoice: ", ""],
    "exited",
  ]);
});
