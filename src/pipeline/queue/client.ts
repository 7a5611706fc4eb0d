import { randomUUID } from "node:crypto";
import type { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { Queue } from "bullmq";
import { wholeAssignment } from "../../assignment/bundle.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import type { Assessment } from "../../model/assessment.js";
import { GraderFault } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import { buildId } from "../../model/installation.js";
import { type Assessor, notGraded } from "../assessor.js";
import { defaultSeed, type GraderOptions } from "../grader.js";
import { withDerivedCases } from "../portable.js";
import { connect, encodeFiles, type JobData, placeOf, queueName } from "./protocol.js";

const pollMilliseconds = 500;
/** How long Redis or the workers may be missing: briefly at the start, longer once work is under way. */
const patienceMilliseconds = { atStart: 5000, later: 20_000 };
/** Whatever an interrupted run leaves in Redis expires. */
const keepSeconds = 24 * 60 * 60;

/** What keeps the queue from working just now, if anything does. */
async function obstacle(queue: Queue, place: string): Promise<string | undefined> {
  const workers = await Promise.race([
    queue.getWorkers().catch(() => undefined),
    delay(2000, undefined, { ref: false }),
  ]);
  if (!workers) return `Redis at ${place} no longer answers`;
  const builds = new Set(workers.map((worker) => worker.rawname?.split(":w:")[1]));
  if (builds.has(buildId())) return undefined;
  if (builds.size === 0) return `No worker is connected to ${place}: start one with gridgrade worker --queue`;
  return `The workers at ${place} refuse the jobs: they run version ${[...builds].join(", ")}, and this is ${buildId()}`;
}

/** Sends programs to workers in place of running them here. */
export async function openQueue(
  url: string,
  loaded: LoadedAssignment,
  { seed = defaultSeed, cold = false, onNotice }: GraderOptions,
): Promise<Assessor> {
  const portable = await withDerivedCases(loaded, { onNotice });
  const { bullmq, redis } = await connect(url);
  const queue = new bullmq.Queue<JobData, Assessment>(queueName, { connection: redis }).on("error", () => {});
  // Listening from the newest event that there is now, and not from whenever the listener starts, misses no answer.
  const [[lastEventId = "0"] = []] = await redis.xrevrange(queue.keys.events ?? "", "+", "-", "COUNT", 1);
  const events = new bullmq.QueueEvents(queueName, { connection: redis, lastEventId }).on("error", () => {});
  const assignmentKey = `${queueName}:assignment:${randomUUID()}`;
  await Promise.all([
    events.waitUntilReady(),
    redis.set(assignmentKey, encodeFiles(wholeAssignment(portable)), "EX", keepSeconds),
  ]);

  let closed = false;
  const stuck = (async (): Promise<never> => {
    let giveUpAt = Date.now() + patienceMilliseconds.atStart;
    for (;;) {
      const why = closed ? "The queue is closed" : await obstacle(queue, placeOf(url));
      if (!why) giveUpAt = Date.now() + patienceMilliseconds.later;
      else if (closed || Date.now() > giveUpAt) throw new GraderFault(`${why}. What was graded so far is kept.`);
      await delay(pollMilliseconds, undefined, { ref: false });
    }
  })();
  // Racing each job against one long-lived promise would keep every result in memory.
  const waiting = new Set<(error: unknown) => void>();
  let failure: unknown;
  stuck.catch((error: unknown) => {
    failure = error;
    for (const reject of waiting) reject(error);
  });

  const send = async (data: JobData): Promise<Assessment> => {
    // BullMQ's own waitUntilFinished crashes the process if the connection goes while it asks after the job.
    const jobId = randomUUID();
    const [completed, failed] = [`completed:${jobId}`, `failed:${jobId}`];
    const emitter: EventEmitter = events;
    const finished = new Promise<Assessment>((resolve) => {
      emitter.once(completed, ({ returnvalue }: { returnvalue: Assessment }) => resolve(returnvalue));
      emitter.once(failed, ({ failedReason }: { failedReason: string }) =>
        resolve(notGraded(failedReason, "a worker failed")),
      );
    });
    const job = await queue.add("submission", data, {
      jobId,
      removeOnComplete: { age: keepSeconds },
      removeOnFail: { age: keepSeconds },
    });
    const assessment = await finished;
    for (const name of [completed, failed]) emitter.removeAllListeners(name);
    await job.remove().catch(() => {});
    return assessment;
  };
  // A worker cannot tell inputs that are missing since the solution did not run.
  const conditions = `queue ${hashOf([JSON.stringify(portable.derived ?? [])])}`;
  return {
    conditions: async () => conditions,
    assess: (_project, _lanes, handedIn) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        const files = handedIn.map(({ bytes, ...file }) => ({ ...file, base64: bytes.toString("base64") }));
        waiting.add(reject);
        send({ build: buildId(), assignmentKey, seed, cold, files })
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    async close(): Promise<void> {
      closed = true;
      // Without its assignment, a job that is still waiting is dropped by the worker that takes it.
      await Promise.race([
        Promise.all([redis.del(assignmentKey), events.close()]).catch(() => {}),
        delay(2000, undefined, { ref: false }),
      ]);
      void events.disconnect().catch(() => {});
      redis.disconnect();
    },
  };
}
