// The code paths for Windows and macOS, as far as Linux can play them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectOf } from "../src/2-parse/project.js";
import { Recording } from "../src/3-observe/process/recording.js";
import { signalReader } from "../src/3-observe/process/signals.js";
import { shellWord } from "../src/7-publish/formats/safe-text.js";
import { loadAssignment } from "../src/assignment/load.js";
import { pythonCommands } from "../src/languages/python/build.js";
import { gradeClass } from "../src/pipeline/grade-class.js";
import { Grader } from "../src/pipeline/grader.js";
import { Gate } from "../src/sandbox/gate.js";
import { childEnvironment, thisHost } from "../src/sandbox/host.js";
import { endTree } from "../src/sandbox/process-tree.js";
import { doubling, edited, fixture, folder, isLinux, lacks, scoresOf, verdictsOf } from "./support.js";

const present = ["C:\\Windows\\py.exe", "C:\\My Tools\\python.exe"];
const windows = {
  platform: "win32",
  hasProc: false,
  env: { Path: '"C:\\My Tools";.;C:\\Windows', SystemRoot: "D:\\Win" },
  isExecutable: (path) => present.includes(path),
};
const macLike = { ...thisHost, platform: "darwin", hasProc: false };

test("on Windows, py -3 is tried before python, and programs get SystemRoot", () => {
  expect(pythonCommands(windows)).toEqual([[present[0], "-3"], [present[1]]]);
  expect(childEnvironment(windows, ["C:\\jdk"], "T:\\")).toMatchObject({
    PATH: "C:\\jdk;D:\\Win\\System32",
    SystemRoot: "D:\\Win",
  });
  expect(shellWord("C:\\My Work\\a.py", "win32")).toBe('"C:\\My Work\\a.py"');
});

test("a Windows crash code is a crash, and an exit status of -1 is not", () => {
  const signalOf = (code) => {
    const recording = new Recording();
    recording.exited({ code, signal: null });
    return recording.fatalSignal;
  };
  expect([signalOf(0xc0000005), signalOf(0xffffffff)]).toEqual(["SIGSEGV", undefined]);
});

test("signals are found however the output is cut, with either line ending", () => {
  const bytes = Buffer.from("a\0b\0\x1bGGW\r\nc\0\x1bGGE9\n\0");
  for (let size = 1; size <= bytes.length; size++) {
    let seen = "";
    const reader = signalReader({
      text: (text) => (seen += text),
      signal: (kind, payload) => (seen += `<${kind}${payload}>`),
    });
    for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
    reader.end();
    expect(seen).toBe("a\0b<W>c<E9>\0");
  }
});

test.skipIf(!isLinux)("on Windows, a tree is ended through taskkill", async () => {
  const tools = folder({ taskkill: '#!/bin/sh\necho "$@" > "$0.log"\nkill -9 "$2"\n' });
  chmodSync(join(tools, "taskkill"), 0o755);
  const child = spawn("sleep", ["60"]);
  await Promise.all([once(child, "exit"), endTree(child.pid, { ...windows, env: { PATH: `${tools}:/bin` } })]);
  expect(readFileSync(join(tools, "taskkill.log"), "utf8")).toBe(`/pid ${child.pid} /T /F\n`);
});

test("a run that asks to be alone waits for the others, and holds new ones back", async () => {
  const [gate, log] = [new Gate(), []];
  const run = (name) => async () => {
    log.push(`${name} starts`);
    await new Promise((done) => setTimeout(done, 5));
    log.push(`${name} ends`);
  };
  await Promise.all([gate.together(run("a")), gate.alone(run("b")), gate.together(run("c"))]);
  expect(log).toEqual(["a starts", "a ends", "b starts", "b ends", "c starts", "c ends"]);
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
    .withProgram(projectOf([{ path: "a.c", bytes: Buffer.from(text) }], {}), 1, ({ cold }) =>
      cold.play({ files: { "test.txt": "1 1\nK 0 0\n" }, input }),
    )
    .finally(() => grader.close());
  expect([turns.map(({ printed }) => printed.replace(/1 gives.*\n/, "")), ending]).toEqual([
    ["K \nChoice: ", "", "That is K\nChoice: ", ""],
    "exited",
  ]);
});
