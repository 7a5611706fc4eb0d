// The code paths for Windows and macOS, as far as Linux can play them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { gradeClass } from "../../src/pipeline/grade-class.js";
import { Grader } from "../../src/pipeline/grader.js";
import { thisHost } from "../../src/sandbox/host.js";
import { endTree } from "../../src/sandbox/process-tree.js";
import { doubling } from "../support/assignments.js";
import { edited, fixture, folder, isLinux } from "../support/files.js";
import { macLike, windows } from "../support/hosts.js";
import { projectOf } from "../support/projects.js";
import { scoresOf, verdictsOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

test.skipIf(!isLinux)("on Windows, a tree is ended through taskkill", async () => {
  const tools = folder({ taskkill: '#!/bin/sh\necho "$@" > "$0.log"\nkill -9 "$2"\n' });
  chmodSync(join(tools, "taskkill"), 0o755);
  const child = spawn("sleep", ["60"]);
  await Promise.all([once(child, "exit"), endTree(child.pid, { ...windows, env: { PATH: `${tools}:/bin` } })]);
  expect(readFileSync(join(tools, "taskkill.log"), "utf8")).toBe(`/pid ${child.pid} /T /F\n`);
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
    const { results } = await gradeClass(assignment, folder({ "a.py": "import time\ntime.sleep(60)" }), {
      host: macLike,
    });
    expect(verdictsOf(results.submissions[0])).toEqual(["timed-out"]);
  });
});

test.skipIf(!isLinux || lacks("gcc")).each([
  ["/proc", thisHost],
  ["silence", macLike],
])("%s tells when a program waits that no launcher can see", async (_, host) => {
  const text = edited(fixture("exam.c"), "int main", "void *unused = (void *)freopen;\nint main");
  const grader = await Grader.open(await loadAssignment("grid-exam"), { host });
  const input = async (terminal) => {
    for (const line of ["1", "0 0", "q"]) await terminal.type(line);
  };
  const { turns, ending } = await grader
    .withProgram(await projectOf({ "a.c": text }), 1, (program) =>
      program.run({ files: { "test.txt": "1 1\nK 0 0\n" }, input }, { way: "typed" }),
    )
    .finally(() => grader.close());
  expect([turns.map(({ printed }) => printed.replace(/1 gives.*\n/, "")), ending]).toEqual([
    ["K \nChoice: ", "", "That is K\nChoice: ", ""],
    "exited",
  ]);
});
