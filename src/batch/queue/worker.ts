import { join } from "node:path";
import type { Job } from "bullmq";
import { loadAssignment } from "../../assignment/load.js";
import { writeFiles } from "../../files/write.js";
import { GraderFault, messageOf } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import { buildId } from "../../model/installation.js";
import { thisHost } from "../../run/host.js";
import { Machine } from "../../run/machine.js";
import { remove } from "../../run/scratch.js";
import type { Assessment } from "../assessment.js";
import { defaultJobs, Grader } from "../grader.js";
import type { GradeOptions } from "../options.js";
import { connect, decodeFiles, type JobData, placeOf, queueName } from "./protocol.js";

/** A job whose worker has been silent this long goes to another. */
const lockMilliseconds = 8000;
const retryRefusedMilliseconds = 2000;

interface Course {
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
  const courses = new Map<string, Course>();

  const open = async ({ assignmentKey, seed, cold }: JobData, folder: string): Promise<Grader> => {
    const files = await redis.get(assignmentKey);
    if (files === null) throw new Error("the run that sent this job has ended");
    writeFiles(folder, decodeFiles(files));
    return Grader.open(await loadAssignment(folder), { sandbox: options.sandbox, seed, cold });
  };
  const courseOf = (data: JobData): Course => {
    const known = courses.get(data.assignmentKey);
    if (known) return known;
    for (const [key, { grader, folder, jobs }] of courses) {
      if (jobs === 0 && courses.delete(key))
        void grader
          .then((each) => each.close())
          .catch(() => {})
          .then(() => remove(folder));
    }
    const folder = join(machine.scratch.root, hashOf([data.assignmentKey, String(Date.now())]));
    const course = { folder, grader: open(data, folder), jobs: 0 };
    courses.set(data.assignmentKey, course);
    return course;
  };

  const grade = async (job: Job<JobData>, token?: string): Promise<Assessment> => {
    const { build, project } = job.data;
    if (!(await redis.exists(job.data.assignmentKey))) throw new Error("the run that sent this job has ended");
    if (build !== buildId()) {
      log(`Refused job ${job.id}: it is from version ${build}, and this is ${buildId()}.`);
      await job.moveToDelayed(Date.now() + retryRefusedMilliseconds, token);
      throw new bullmq.DelayedError();
    }
    const course = courseOf(job.data);
    course.jobs += 1;
    log(`Grading job ${job.id}.`);
    try {
      const data = project.data.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, "base64") }));
      return await (await course.grader).assess({ ...project, data });
    } finally {
      course.jobs -= 1;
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
