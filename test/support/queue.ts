// A Redis on loopback and workers for it, which end with the test that started them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { start, until } from "./command-line.js";
import { folder } from "./files.js";

export const password = "only-for-this-test";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

export function endAfterTest(child) {
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null && child.kill()) await once(child, "exit");
  });
}

export async function startRedis(...settings) {
  const port = await freePort();
  const flags = ["--port", `${port}`, "--bind", "127.0.0.1", "--requirepass", password, "--save", "", ...settings];
  const server = spawn("redis-server", flags, { cwd: folder() });
  endAfterTest(server);
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  await until(() => log.includes("Ready to accept"));
  const url = `redis://:${password}@127.0.0.1:${port}`;
  const redis = new Redis(url, { lazyConnect: true }).on("error", () => {});
  onTestFinished(() => redis.disconnect());
  return { server, port, url, redis };
}

export async function startWorker(url, jobs = 1) {
  const running = start(["worker", "--queue", url, "--jobs", `${jobs}`], { cwd: folder() });
  endAfterTest(running.child);
  await until(() => running.output.includes("Waiting for jobs"));
  return running;
}

/** Doubling, with code of ours that runs in the grader whenever it reads what a program printed. */
export const doublingWith = (code) => `import * as fs from "node:fs";
import { defineAssignment, fc, printedText } from "gridgrade";
export default defineAssignment({
  format: 1, id: "double", title: "Double", steps: {},
  async reference(io) { io.print(String(2 * Number(await io.readLine()))); },
  groups: { all: { random: () => fc.constant({ files: {}, input: ["2"] }) } },
  read(transcript) { const text = printedText(transcript); ${code}; return { twice: text.match(/\\d+/g) ?? [] }; },
  rubric: [{ id: "all", title: "All", points: 100, checks: [{ id: "doubles", title: "Doubles", looks: [{ group: "all", answer: "twice" }] }] }],
  mistakes: [],
});`;

/** An assignment at which every worker stands still in mid-job, until the test lets it go on. */
export function gated() {
  const [entered, released] = ["entered", "released"].map((name) => join(folder(), name));
  // A file that the code names would count as a part of the assignment, once it is there.
  const unnamed = (path) => `decodeURIComponent("${encodeURIComponent(path)}")`;
  const blocks = `if (process.argv[1].includes("grading-main")) { fs.writeFileSync(${unnamed(entered)}, "a secret");
    while (!fs.existsSync(${unnamed(released)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50); }`;
  const release = () => writeFileSync(released, "");
  onTestFinished(release);
  const assignment = folder({ "assignment.ts": doublingWith(blocks) });
  return { assignment, entered: () => until(() => existsSync(entered)), release };
}
