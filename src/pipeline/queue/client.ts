import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Queue } from "bullmq";
import { wholeAssignment } from "../../assignment/bundle.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import type { Assessment } from "../../model/assessment.js";
import { GraderFault, messageOf } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import { buildId } from "../../model/installation.js";
import type { RawFile } from "../../model/submission.js";
import { type Assessor, notGraded } from "../assessor.js";
import { defaultSeed, type GraderOptions } from "../grader.js";
import { portable } from "../portable.js";
import { connect, placeOf } from "./connection.js";
import { type Heartbeat, liveWorkers } from "./heartbeat.js";
import { decodeAssessment, encodeFiles, type JobData, type Parcel, parcel, queueName } from "./protocol.js";
import { RunLost, Store } from "./store.js";
import { Turns } from "./turns.js";
import { Watch } from "./watch.js";

const pollMilliseconds = 200;
/** For each job that the workers can run at once, one more lies ready. */
const jobsAhead = 2;
/** BullMQ clears away the finished jobs that a killed run never collected, but only when another finishes. */
const keptJobs = { age: 60 * 60 };

/** Why none of these workers can take our jobs. */
function refusalOf(workers: Heartbeat[], place: string): string {
  const builds = [...new Set(workers.map(({ build }) => build))].join(", ");
  return builds
    ? `The workers at ${place} refuse the jobs: they run version ${builds}, and this is ${buildId()}`
    : `No worker is connected to ${place}: start one with gridgrade worker --queue and the same address, ` +
        "including the database number at its end";
}

/** Asks after the job itself. An event could be trimmed before we read it, and a job that Redis loses sends none. */
async function outcomeOf(queue: Queue<JobData>, id: string): Promise<Parcel> {
  let state: string;
  do {
    await delay(pollMilliseconds, undefined, { ref: false });
    state = await queue.getJobState(id);
  } while (state === "waiting" || state === "active");
  const job = await queue.getJob(id);
  if (state !== "completed" || !job) throw new Error(job?.failedReason ?? "Redis lost its job");
  return parcel.parse(job.returnvalue);
}

/** Sends programs to workers in place of running them here. */
export async function openQueue(
  url: string,
  loaded: LoadedAssignment,
  { seed = defaultSeed, cold = false }: GraderOptions,
): Promise<Assessor> {
  const toSend = await portable(loaded);
  const { bullmq, redis } = await connect(url);
  const [place, run] = [placeOf(url), randomUUID()];
  const queue = new bullmq.Queue<JobData>(queueName(), {
    connection: redis,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: { removeOnComplete: keptJobs, removeOnFail: keptJobs },
  }).on("error", () => {});
  const store = new Store(redis, run);
  const opened = store.open();
  const turns = new Turns(1);
  const jobIds = new Set<string>();
  const trouble = (error: unknown): string => `The queue at ${place} failed: ${messageOf(error).replace(/\.$/, "")}`;

  const obstacle = async (): Promise<string | undefined> => {
    await opened;
    const [workers, { wait, active }] = await Promise.all([
      liveWorkers(redis),
      queue.getJobCounts("wait", "active"),
      store.renew(),
    ]);
    const places = workers.reduce((sum, { build, jobs }) => sum + (build === buildId() ? jobs : 0), 0);
    if (places === 0) return refusalOf(workers, place);
    turns.setLimit(jobsAhead * places);
    return wait && !active ? `The workers at ${place} take no jobs; their logs may say why` : undefined;
  };
  const watch = new Watch(() => obstacle().catch(trouble), `Redis at ${place} no longer answers`);

  let assignment: Promise<Parcel> | undefined;
  const sendAssignment = async (): Promise<Parcel> => {
    const files = Object.entries(wholeAssignment(toSend)).map(([path, each]) => ({ path, bytes: Buffer.from(each) }));
    try {
      await opened;
      return await store.put(encodeFiles(files));
    } catch (error) {
      throw new GraderFault(`${trouble(error)}. The assignment could not be sent.`);
    }
  };
  const send = async (handedIn: RawFile[]): Promise<Assessment> => {
    assignment ??= sendAssignment();
    const data = { run, seed, cold, assignment: await assignment };
    const jobId = randomUUID();
    let files: Parcel | undefined;
    let result: Parcel | undefined;
    try {
      jobIds.add(jobId);
      files = await store.put(encodeFiles(handedIn));
      await queue.add("submission", { ...data, files }, { jobId });
      result = await outcomeOf(queue, jobId);
      return decodeAssessment(await store.get(result));
    } catch (error) {
      // Every other job would fail alike.
      if (error instanceof RunLost) throw new GraderFault(`${trouble(error)}. What was graded so far is kept.`);
      return notGraded(error, "the queue failed");
    } finally {
      await Promise.allSettled([queue.remove(jobId), files && store.drop(files), result && store.drop(result)]);
      jobIds.delete(jobId);
    }
  };

  // A worker cannot tell inputs that are missing since the solution did not run.
  const conditions = `queue ${hashOf([JSON.stringify(toSend.derived ?? [])])}`;
  return {
    conditions: async () => conditions,
    inTurn: (work) => turns.take(work),
    assess: (_project, handedIn) => watch.guard(() => send(handedIn)),
    async close(): Promise<void> {
      watch.close();
      await Promise.race([
        Promise.allSettled([store.close(), ...[...jobIds].map((id) => queue.remove(id))]),
        delay(2000, undefined, { ref: false }),
      ]);
      redis.disconnect();
    },
  };
}
