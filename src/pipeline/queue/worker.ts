import { join } from "node:path";
import type { Job } from "bullmq";
import { parse } from "../../2-parse/project.js";
import { loadAssignment } from "../../assignment/load.js";
import { writeFiles } from "../../files/write.js";
import type { Assessment } from "../../model/assessment.js";
import { GraderFault, messageOf } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import { buildId } from "../../model/installation.js";
import { thisHost } from "../../sandbox/host.js";
import { Machine } from "../../sandbox/machine.js";
import { remove } from "../../sandbox/scratch.js";
import { defaultJobs, Grader } from "../grader.js";
import type { GradeOptions } from "../options.js";
import { connect, decodeFiles, type JobData, placeOf, queueName } from "./protocol.js";

/** A job whose worker has been silent this long goes to another. */
const lockMilliseconds = 8000;
const retryRefusedMilliseconds = 2000;

interface OpenAssignment {
  folder: string;
  grader: Promise<Grader>;
  jobs: number;
}

/** Grades jobs until the process is ended. */
export async function startWorker(url: string, options: GradeOptions, log: (line: string) => void): Promise<void> {
  const place = placeOf(url);
  const machine = await Machine.open(thisHost, options.sandbox ?? "auto", []);
  if (machine.sandbox.kind !== "bubblewrap" && options.sandbox !== "none") {
    throw new GraderFault(
      `A worker needs bubblewrap to keep programs away from Redis and its password, but ${machine.sandbox.shortfall}.`,
    );
  }
  const { bullmq, redis } = await connect(url);
  const assignments = new Map<string, OpenAssignment>();

  const open = async ({ assignmentKey, seed, cold }: JobData, folder: string): Promise<Grader> => {
    const files = await redis.get(assignmentKey);
    if (files === null) throw new Error("the run that sent this job has ended");
    writeFiles(folder, decodeFiles(files));
    return Grader.open(await loadAssignment(folder), { sandbox: options.sandbox, seed, cold });
  };
  const assignmentOf = (data: JobData): OpenAssignment => {
    const known = assignments.get(data.assignmentKey);
    if (known) return known;
    for (const [key, { grader, folder, jobs }] of assignments) {
      if (jobs === 0 && assignments.delete(key))
        void grader
          .then((each) => each.close())
          .catch(() => {})
          .then(() => remove(folder));
    }
    const folder = join(machine.scratch.root, hashOf([data.assignmentKey, String(Date.now())]));
    const assignment = { folder, grader: open(data, folder), jobs: 0 };
    assignments.set(data.assignmentKey, assignment);
    return assignment;
  };

  const grade = async (job: Job<JobData>, token?: string): Promise<Assessment> => {
    const { build, files } = job.data;
    if (!(await redis.exists(job.data.assignmentKey))) throw new Error("the run that sent this job has ended");
    if (build !== buildId()) {
      log(`Refused job ${job.id}: it is from version ${build}, and this is ${buildId()}.`);
      await job.moveToDelayed(Date.now() + retryRefusedMilliseconds, token);
      throw new bullmq.DelayedError();
    }
    const assignment = assignmentOf(job.data);
    assignment.jobs += 1;
    log(`Grading job ${job.id}.`);
    try {
      const grader = await assignment.grader;
      const handedIn = files.map(({ base64, ...file }) => ({ ...file, bytes: Buffer.from(base64, "base64") }));
      return await grader.assess(await parse(handedIn, grader.loaded.assignment));
    } finally {
      assignment.jobs -= 1;
    }
  };

  const worker = new bullmq.Worker<JobData, Assessment>(queueName, grade, {
    connection: redis,
    name: buildId(),
    concurrency: options.jobs ?? defaultJobs(),
    lockDuration: lockMilliseconds,
    stalledInterval: lockMilliseconds / 4,
    maxStalledCount: 5,
  });
  let lastComplaint = "";
  worker.on("error", (error) => {
    if (messageOf(error) !== lastComplaint) log(`Trouble with Redis at ${place}; retrying: ${messageOf(error)}`);
    lastComplaint = messageOf(error);
  });
  await worker.waitUntilReady();
  log(`Waiting for jobs at ${place}; sandbox: ${machine.sandbox.kind}.`);
}
