// What `grade` and `term --grade` share.
import type { LoadedAssignment } from "../assignment/load.js";
import type { SubmissionResult } from "../model/results.js";
import { withClassSandbox } from "../pipeline/class-sandbox.js";
import { type Batch, type BatchOptions, gradeLoadedClass } from "../pipeline/grade-class.js";
import { consentsToNoSandbox } from "./consent.js";
import { complain, exitStatus } from "./output.js";
import { progressDisplay } from "./progress.js";

export function gradeWithProgress(loaded: LoadedAssignment, classPath: string, flags: BatchOptions): Promise<Batch> {
  const progress = progressDisplay();
  const options = { ...flags, onNotice: complain, onProgress: progress.update };
  return withClassSandbox(
    flags.sandbox,
    (sandbox) => gradeLoadedClass(loaded, classPath, { ...options, sandbox }),
    consentsToNoSandbox,
  ).finally(progress.stop);
}

export function containmentWarning({ results }: Batch): string[] {
  const meaning = {
    none: "Students' programs run unconfined: they can read and change whatever you can, and use the network",
    user: "Students' programs run as an unprivileged user: they can read what any user can, and use the network",
  };
  return results.sandbox === "none" || results.sandbox === "user"
    ? [`${meaning[results.sandbox]}. See gridgrade doctor.`]
    : [];
}

export function attemptsIn({ results }: Batch): SubmissionResult[] {
  return results.submissions.flatMap((each) => (each.member ? [] : [each, ...(each.otherAttempts ?? [])]));
}

export function statusOf(batch: Batch): number {
  const isOurFault = attemptsIn(batch).some(({ status, graderFault }) => status === "not-graded" && graderFault);
  return isOurFault ? exitStatus.graderFault : exitStatus.done;
}
