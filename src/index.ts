import type { Results } from "./model/results.js";
import type { GradeOptions } from "./pipeline/options.js";

export * from "./assignment/api.js";
export type { Errand, Reply } from "./dialog/errand.js";
export type { Talk } from "./dialog/pursue.js";
export type { Answer, Answers, Grid } from "./model/answers.js";
export type { Assignment, Check, Group, Io, Item, Look, Mistake, Sighting, Variant } from "./model/assignment.js";
export type { Case, Checker } from "./model/case.js";
export type { Results } from "./model/results.js";
export type { Program, Terminal, Transcript } from "./model/transcript.js";
export type { GradeOptions } from "./pipeline/options.js";

/** Grades a class as `gridgrade grade` does. It writes files only if `options.out` is given. */
export async function grade(assignment: string, classPath: string, options: GradeOptions = {}): Promise<Results> {
  const { gradeClass } = await import("./pipeline/grade-class.js");
  const { withClassSandbox } = await import("./pipeline/class-sandbox.js");
  const run = (sandbox: GradeOptions["sandbox"]) => gradeClass(assignment, classPath, { ...options, sandbox });
  return (await withClassSandbox(options.sandbox, run)).results;
}
