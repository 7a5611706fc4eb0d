import { spawn } from "node:child_process";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { under } from "../../src/files/read.js";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { grade, gridgrade, until } from "../support/command-line.js";
import { courseTests, rightProgram } from "../support/course.js";
import { folder, isLinux } from "../support/files.js";
import { endAfterTest, freePort, gated, password, startRedis, startWorker } from "../support/queue.js";
import { lacks } from "../support/tools.js";

describe.skipIf(!isLinux || lacks("redis-server", "bwrap"))("with a queue", () => {
  let port: number;
  let url: string;

  const worker = () => startWorker(url);
  const tryGrading = (address) =>
    gridgrade(["grade", doubling(), folder({ "a.js": doubler }), "--out", folder(), "--queue", address]);

  beforeEach(async () => {
    ({ port, url } = await startRedis());
  });

  test("with one of two workers killed in mid-job, every student is graded once, as in a local run", async () => {
    const program = (n) => `// ${n}\n${n % 2 ? doubler : "console.log(5);"}`;
    const submissions = folder({
      ...Object.fromEntries([0, 1, 2, 3, 4].map((n) => [`s${n}.js`, program(n)])),
      "broken.js": "let = = 1",
      "paper.pdf": "",
    });
    const { assignment, entered, release } = gated();
    const doomed = await worker();
    const remote = grade(assignment, submissions, ["--queue", url]);
    await entered();
    const survivor = await worker();
    doomed.child.kill("SIGKILL");
    await doomed.ended;
    release();
    expect((await remote).results).toEqual((await grade(assignment, submissions)).results);
    expect(survivor.output.match(/Grading job/g)).toHaveLength(6);
  });

  test.skipIf(lacks("python3"))("drivers, unit tests, provided code and written files reach a worker", async () => {
    const assignment = join(folder(), "new");
    await gridgrade(["init", assignment, "--from-tests", folder(courseTests), "--provide", "unit.py"]);
    const submissions = folder({
      ...under("right", rightProgram),
      ...under("wrong", { ...rightProgram, "sums.py": "twice = abs" }),
    });
    await worker();
    const remote = await grade(assignment, submissions, ["--queue", url]);
    expect([remote.by.right.score, remote.by.wrong.score]).toEqual([100, 33.33]);
    expect(remote.results).toEqual((await grade(assignment, submissions)).results);
  });

  test("a program on a worker reaches neither Redis nor its password", async () => {
    const spy = `const fs = require("fs");
const seen = fs.readdirSync("/proc").flatMap((pid) => ["cmdline", "environ"].map((file) => { try { return fs.readFileSync("/proc/" + pid + "/" + file); } catch {} }));
console.log(seen.join().includes(${JSON.stringify(password)}));
require("net").connect(${port}, "127.0.0.1", function () { console.log("connected"); this.destroy(); }).on("error", () => console.log("refused"));`;
    await worker();
    const assignment = assignmentOf({ one: ["", "false\nrefused\n"] });
    expect((await grade(assignment, { "spy.js": spy }, ["--queue", url])).by.spy.score).toBe(100);
    expect((await grade(assignment, { "spy.js": spy }, ["--sandbox", "none"])).by.spy.checks[0].example.actual).toBe(
      "true\nconnected\n",
    );
  });

  test("a worker of another version is sent no job", async () => {
    const other = folder();
    for (const part of ["dist", "package.json"]) cpSync(part, join(other, part), { recursive: true });
    symlinkSync(resolve("node_modules"), join(other, "node_modules"));
    writeFileSync(join(other, "dist/build-id"), "other");
    const child = spawn(process.execPath, [join(other, "dist/gridgrade.js"), "worker", "--queue", url]);
    endAfterTest(child);
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    await until(() => log.includes("Waiting for jobs"));
    const { exitCode, stderr } = await tryGrading(url);
    expect([exitCode, stderr, log]).toEqual([
      3,
      expect.stringMatching(/refuse the jobs.*\+other/),
      expect.not.stringContaining("Grading job"),
    ]);
  });

  test("with no worker, no Redis or a wrong password it says so, and never shows the password", async () => {
    const runs = await Promise.all(
      [url, url.replace(`${port}`, `${await freePort()}`), url.replace(password, "wrong")].map(tryGrading),
    );
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([3, 3, 3]);
    expect(runs.map(({ stderr }) => stderr).join("")).toMatch(/No worker is connected.*cannot be reached.*WRONGPASS/s);
    expect(runs.some(({ stderr }) => stderr.includes(password))).toBe(false);
  });

  test("it says so when Redis goes down in mid-run", async () => {
    const { server, url: address } = await startRedis();
    await startWorker(address);
    const { assignment, entered } = gated();
    const run = gridgrade(["grade", assignment, folder({ "a.js": doubler }), "--out", folder(), "--queue", address]);
    await entered();
    server.kill("SIGKILL");
    expect(await run).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("no longer answers") });
  });
});
