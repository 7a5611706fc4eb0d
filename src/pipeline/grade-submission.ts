import type { Delivery } from "../1-intake/entry.js";
import { contentHashOf, fingerprintOf } from "../1-intake/fingerprint.js";
import { unpack } from "../1-intake/unpack.js";
import { parse } from "../2-parse/project.js";
import { type Submission, score } from "../5-score/result.js";
import type { Cache } from "../7-publish/cache.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Assessment } from "../model/assessment.js";
import { hashOf } from "../model/hash.js";
import { buildId } from "../model/installation.js";
import type { Project } from "../model/project.js";
import type { SubmissionResult } from "../model/results.js";
import type { RawFile } from "../model/submission.js";
import { type Assessor, notGraded } from "./assessor.js";

/** What the submissions of one run share. */
export interface Course {
  loaded: LoadedAssignment;
  assessor: Assessor;
  cache?: Cache;
  /** Whether stored assessments may be used. New ones are stored either way. */
  reuse: boolean;
  /** The seed and the flags that a stored assessment must have been made with. */
  conditions: string;
}

/** Observes and explains, unless the same files were assessed before under the same conditions. */
async function assess(
  project: Project,
  files: RawFile[],
  course: Course,
): Promise<{ assessment: Assessment; ran: boolean }> {
  const { loaded, assessor, cache } = course;
  const key = hashOf([
    buildId(),
    loaded.fingerprint,
    course.conditions,
    await assessor.conditions(project),
    contentHashOf(files),
  ]);
  const stored = course.reuse ? cache?.get(key) : undefined;
  const assessment = stored ?? (await assessor.assess(project, files));
  // Slips may be given a cost later, and that calls for no new run.
  const { lacksHints } =
    assessment.status === "graded"
      ? assessment.evaluation
      : (assessment.status === "build-failed" && assessment.search) || {};
  if (!stored && !lacksHints) cache?.put(key, assessment);
  return { assessment, ran: !stored };
}

/** The stages that one submission passes: intake, parse, observe and explain, score. */
export async function gradeSubmission(
  { entries, ...who }: Delivery,
  course: Course,
): Promise<{ result: SubmissionResult; ran: boolean }> {
  const { assignment, rubric } = course.loaded;
  const submission: Submission = { ...who, fingerprint: hashOf(entries.map(({ path, size }) => `${path} ${size}`)) };
  let files: RawFile[];
  try {
    files = await unpack(entries);
    submission.fingerprint = fingerprintOf(files, assignment.commands);
    submission.project = await parse(files, assignment);
  } catch (error) {
    return { result: score(submission, notGraded(error, "its files could not be read"), rubric), ran: false };
  }
  const { assessment, ran } = await assess(submission.project, files, course);
  return { result: score(submission, assessment, rubric), ran };
}
