import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GradingProcess } from "../../src/pipeline/queue/grading-process.js";
import { encodeFiles } from "../../src/pipeline/queue/protocol.js";
import { Scratch } from "../../src/sandbox/scratch.js";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { grade, gridgrade, start, until } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { doublingWith, endAfterTest, gated, startRedis, startWorker } from "../support/queue.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const megabytes = (count) => "x".repeat(count * 2 ** 20);
const classOf = (count, program) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`s${n}.js`, `// ${n}\n${program}`]));

const marked = (word) => `console.log("${word}"); ${doubler}`;

function startGrading(url, assignment, submissions) {
  const running = start(["grade", assignment, folder(submissions), "--out", folder(), "--queue", url]);
  endAfterTest(running.child);
  return running;
}

/** Every key, with all that it holds. */
async function contentsOf(redis) {
  const readers = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, "0", "-1"),
    stream: (key) => redis.xrange(key, "-", "+"),
    none: () => "",
  };
  const read = async (key) => {
    const text = JSON.stringify(await readers[await redis.type(key)](key)) ?? "";
    const decoded = text.match(/[\w+/]{12,}/g)?.map((word) => Buffer.from(word, "base64").toString());
    return { key, text: `${text} ${decoded}`, lasts: (await redis.ttl(key)) === -1 };
  };
  return Promise.all((await redis.keys("*")).map(read));
}

describe.skipIf(!isLinux || lacks("redis-server", "bwrap"))("a queue", () => {
  test("grades calls", async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const assignment = folder({ "assignment.yaml": "calls: c.txt", "c.txt": ">>> twice(2)\n4\n\n>>> twice(3)\n6\n" });
    const files = { "right.js": "const twice = (n) => 2 * n;", "wrong.js": "const twice = (n) => n * n;" };
    expect(scoresOf(await grade(assignment, files, ["--queue", url]))).toEqual({ right: 100, wrong: 50 });
  });

  describe("keeps no case, code or result for ever", () => {
    const assignment = () => assignmentOf({ one: ["secret input\n", "secret output\n"] }, "hidden: [one]");
    const secretsIn = async (redis) => (await contentsOf(redis)).filter(({ text }) => /secret|"graded/.test(text));

    test("after a finished run", async () => {
      const { url, redis } = await startRedis();
      await startWorker(url);
      const run = await grade(assignment(), classOf(2, 'console.log("secret answer")'), ["--queue", url]);
      expect([scoresOf(run), await secretsIn(redis)]).toEqual([{ s0: 0, s1: 0 }, []]);
    });

    test.each(["SIGINT", "SIGKILL"])("after %s, with jobs waiting and results still to come", async (signal) => {
      const { url, redis } = await startRedis();
      await startWorker(url);
      const gate = gated();
      const run = startGrading(url, gate.assignment, classOf(4, 'console.log("secret answer")'));
      await gate.entered();
      run.child.kill(signal);
      await run.ended;
      const lasting = async () => (await secretsIn(redis)).flatMap(({ key, lasts }) => (lasts ? key : []));
      expect(await lasting()).toEqual([]);
      gate.release();
      await until(async () => (await secretsIn(redis)).some(({ text }) => /graded/.test(text)));
      expect(await lasting()).toEqual([]);
    });

    test("after giving up, where the only worker is on another database", async () => {
      const { url, redis } = await startRedis();
      await startWorker(`${url}/1`);
      const run = startGrading(url, assignment(), classOf(4, "// secret code"));
      expect([await run.ended, await secretsIn(redis), await redis.keys("*:wait")]).toEqual([3, [], []]);
      expect(run.output).toMatch(/No worker is connected to \S+\/0.*database/s);
    });
  });

  test("works without the CLIENT command, and with files past Redis's limit for one value", async () => {
    const { url } = await startRedis("--rename-command", "CLIENT", "", "--proto-max-bulk-len", "1mb");
    await startWorker(`${url}/2`);
    const assignment = doubling("", { "files/big.txt": megabytes(2) });
    const measuring = `if (require("fs").statSync("data.txt").size === ${3 * 2 ** 20}) ${doubler}`;
    const run = await grade(assignment, { "a/a.js": measuring, "a/data.txt": megabytes(3) }, ["--queue", `${url}/2`]);
    expect(scoresOf(run)).toEqual({ a: 100 });
  });

  test("a class need not fit into Redis, and a submission that does not is left ungraded", async () => {
    const { url } = await startRedis("--maxmemory", "10mb");
    await startWorker(url);
    const withData = (id, size) => ({ [`${id}/a.js`]: `// ${id}\n${doubler}`, [`${id}/data.txt`]: megabytes(size) });
    const ids = [..."abcdefghijkl"];
    const fits = await grade(doubling(), Object.assign({}, ...ids.map((id) => withData(id, 1))), ["--queue", url]);
    expect(Object.values(scoresOf(fits))).toEqual(ids.map(() => 100));
    const { exitCode, by } = await grade(doubling(), withData("huge", 12), ["--queue", url]);
    expect([exitCode, by.huge]).toMatchObject([3, { score: null, reason: expect.stringContaining("maxmemory") }]);
  });

  test("a worker renews the lock on a job during a long synchronous step", async () => {
    const { url, redis } = await startRedis();
    const { assignment, entered, release } = gated();
    const worker = await startWorker(url);
    const run = grade(assignment, { "a.js": doubler }, ["--queue", url]);
    await entered();
    const [lock] = await redis.keys("*:lock");
    // The lock must have been renewed, or be gone, before the step may end.
    const end = await redis.call("PEXPIRETIME", lock);
    await until(async () => (await redis.call("PEXPIRETIME", lock)) !== end);
    const isHeld = await redis.exists(lock);
    release();
    expect([isHeld, scoresOf(await run), worker.output.match(/Grading job/g).length]).toEqual([1, { a: 100 }, 1]);
  });

  test("a job that kills the grader is left ungraded, and costs neither the worker nor the jobs beside it", async () => {
    const { url } = await startRedis();
    const worker = await startWorker(url, 3);
    const fatal = doublingWith('if (text.includes("poison")) process.kill(process.pid, "SIGKILL")');
    const submissions = { "a.js": marked("poison"), "b.js": `setTimeout(() => { ${doubler} }, 200)`, "c.js": doubler };
    const run = await grade(folder({ "assignment.ts": fatal }), submissions, ["--queue", url]);
    expect([run.exitCode, scoresOf(run), worker.child.signalCode]).toEqual([3, { a: null, b: 100, c: 100 }, null]);
    expect(run.by.a).toMatchObject({ graderFault: true, reason: expect.stringContaining("ended with SIGKILL") });
  });

  test("a job that never ends is given up", async () => {
    const scratch = new Scratch();
    const encoded = (path, text) => encodeFiles([{ path, bytes: Buffer.from(text) }]);
    const brief = { assignment: encoded("assignment.ts", "for (;;);"), options: {} };
    const assessing = new GradingProcess(scratch, brief, 0.02).assess(encoded("a.js", doubler));
    await expect(assessing.finally(() => scratch.close())).rejects.toThrow("took over 0.02 minutes");
  });

  test("when Redis is emptied in mid-run, the run stops, and the worker goes on to the next", async () => {
    const { url, redis } = await startRedis();
    const entered = join(folder(), "entered");
    const worker = await startWorker(url);
    const hangs = `if (text.includes("hang")) { fs.writeFileSync(${JSON.stringify(entered)}, String(process.pid)); for (;;); }`;
    const run = startGrading(url, folder({ "assignment.ts": doublingWith(hangs) }), classOf(4, marked("hang")));
    await until(() => existsSync(entered));
    await redis.flushall();
    expect([await run.ended, run.output]).toEqual([3, expect.stringContaining("no longer holds this run")]);
    expect(scoresOf(await grade(doubling(), { "a.js": doubler }, ["--queue", url]))).toEqual({ a: 100 });
    expect([existsSync(`/proc/${readFileSync(entered, "utf8")}`), worker.child.exitCode]).toEqual([false, null]);
  });

  test("it says so when workers are there but take no jobs", async () => {
    const { url, redis } = await startRedis();
    await startWorker(url);
    const [meta] = await redis.keys("*:meta");
    await redis.hset(meta, "paused", 1);
    const run = await gridgrade(["grade", doubling(), folder({ "a.js": doubler }), "--out", folder(), "--queue", url]);
    expect(run).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("take no jobs") });
  });
});
