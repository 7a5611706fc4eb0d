import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Job } from "bullmq";
import { GraderFault, messageOf, UsageError } from "../../model/errors.js";
import { buildId } from "../../model/installation.js";
import { thisHost } from "../../sandbox/host.js";
import { Machine } from "../../sandbox/machine.js";
import { withClassSandbox } from "../class-sandbox.js";
import { defaultJobs } from "../grader.js";
import type { GradeOptions } from "../options.js";
import { connect, placeOf } from "./connection.js";
import { beat, beatMilliseconds } from "./heartbeat.js";
import { type JobData, jobData, type Parcel, queueName } from "./protocol.js";
import { RunGrader } from "./run-grader.js";
import { Store } from "./store.js";

/** A job whose worker has been silent this long goes to another. */
const lockMilliseconds = 8000;

/** Grades jobs until the process is ended. */
export async function startWorker(url: string, options: GradeOptions, log: (line: string) => void): Promise<void> {
  const place = placeOf(url);
  if (options.sandbox === "user")
    throw new UsageError(
      "A worker cannot use --sandbox user, which would let programs reach Redis and its password. Choose another --sandbox.",
    );
  const { sandbox, scratch } = await withClassSandbox(options.sandbox, (choice) => Machine.open(thisHost, choice, []));
  const { bullmq, redis } = await connect(url);
  const runs = new Map<string, Promise<RunGrader>>();

  const open = async ({ assignment, seed, cold }: JobData, store: Store): Promise<RunGrader> =>
    new RunGrader(scratch, {
      assignment: await store.get(assignment),
      options: { sandbox: sandbox.kind === "none" ? "none" : "require", seed, cold },
    });
  const grade = async (job: Job<unknown>): Promise<Parcel> => {
    const data = jobData.parse(job.data);
    const store = new Store(redis, data.run);
    const files = await store.get(data.files);
    const grader = runs.get(data.run) ?? open(data, store);
    runs.set(data.run, grader);
    log(`Grading job ${job.id}.`);
    return store.put(await (await grader).assess(files));
  };
  /** This frees the places that their jobs hold, and takes their hidden cases off this disk. */
  const closeEndedRuns = async (): Promise<void> => {
    for (const [run, grader] of runs) {
      if (await new Store(redis, run).isOpen()) continue;
      runs.delete(run);
      grader.then((each) => each.close()).catch(() => {});
    }
  };

  const heartbeat = { id: randomUUID(), build: buildId(), jobs: options.jobs ?? defaultJobs() };
  await beat(redis, heartbeat).catch((error: unknown) => {
    throw new GraderFault(`Redis at ${place} cannot be used: ${messageOf(error)}`);
  });
  let lastComplaint = "";
  const complain = (error: unknown): void => {
    if (messageOf(error) !== lastComplaint) log(`Trouble with Redis at ${place}; retrying: ${messageOf(error)}`);
    lastComplaint = messageOf(error);
  };
  const worker = new bullmq.Worker<unknown, Parcel>(queueName(), grade, {
    connection: redis,
    concurrency: heartbeat.jobs,
    lockDuration: lockMilliseconds,
    stalledInterval: lockMilliseconds / 4,
    // A job that brings whole machines down gets three of them.
    maxStalledCount: 2,
    // The default pause after a lost connection would use up most of a run's patience.
    runRetryDelay: 1000,
  });
  worker.on("error", complain);
  worker.on("failed", (job, error) => log(`Job ${job?.id} failed: ${messageOf(error)}`));
  await worker.waitUntilReady();
  log(`Waiting for jobs at ${place}; sandbox: ${sandbox.kind}.`);
  for (;;) {
    await delay(beatMilliseconds);
    await Promise.all([beat(redis, heartbeat), closeEndedRuns()]).catch(complain);
  }
}
