import { BuildFailure } from "../languages/launch.js";
import type { NamedCase } from "../model/case.js";
import { codeOf, GraderFault } from "../model/errors.js";
import { OutOfTime } from "./deadline.js";

/** The student is shown why they were not graded, and the words of an unforeseen error may quote a hidden case. */
export async function keepingSecret<T>(kase: NamedCase, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const isForeseen = error instanceof GraderFault || error instanceof BuildFailure || error instanceof OutOfTime;
    if (isForeseen || !kase.hidden) throw error;
    const cause =
      codeOf(error) === "ENOSPC" ? "the temporary disk is full" : "gridgrade replay shows the instructor why";
    throw new GraderFault(`the grader or the assignment failed on the hidden case ${kase.id}: ${cause}`);
  }
}
