import type { Assessment } from "../model/assessment.js";
import { codeOf, GraderFault, isMissing, messageOf, Ungradable } from "../model/errors.js";
import type { Project } from "../model/project.js";
import type { RawFile } from "../model/submission.js";

/** Observes and explains a program: on this machine, or through a queue of workers. */
export interface Assessor {
  /** `files` are what the project was parsed from. */
  assess(project: Project, files: RawFile[]): Promise<Assessment>;
  /** What besides the program and the assignment decides the assessment, such as the toolchain. */
  conditions(project: Project): Promise<string>;
  /** Holds a submission back, unread, until there is room for it. */
  inTurn?<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Whatever went wrong, it is never a zero. `doing` starts the sentence for an error that nobody foresaw. */
export function notGraded(error: unknown, doing: string): Assessment {
  const missing = isMissing(error) && { missingLibrary: error.library };
  if (error instanceof Ungradable) return { status: "not-graded", reason: error.message, ...missing };
  const cause = codeOf(error) === "ENOSPC" ? "the disk is full. Free some space, and grade again" : messageOf(error);
  const reason = error instanceof GraderFault ? error.message : `${doing}: ${cause}`;
  return {
    status: "not-graded",
    graderFault: true,
    reason: `${reason.charAt(0).toUpperCase()}${reason.slice(1)}`.replace(/\.?$/, "."),
    ...missing,
  };
}
