import { extname } from "node:path";
import type { Expectations } from "../2-parse/choose-entry.js";
import { parse } from "../2-parse/project.js";
import { referenceProgram } from "../3-observe/answer-key.js";
import { describeProblem } from "../7-publish/formats/student-view.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { BuildFailure } from "../languages/launch.js";
import { UsageError } from "../model/errors.js";
import type { Project } from "../model/project.js";
import { Grader, type GraderOptions } from "../pipeline/grader.js";
import { solutionOf } from "../pipeline/solution.js";
import { type Runnable, runnableOf } from "../run/invocation.js";

/** A submission with nothing in it but an empty file in the language of the first driver. */
export function emptySubmission({ starts = [], provided }: Expectations): Promise<Project> {
  const [driver] = starts.flatMap((start) => start?.drivers ?? []).filter(({ path }) => extname(path) !== "");
  // Node is sure to be here, and Python can express every call.
  const forCalls = starts.some((start) => start?.calls?.refusals.javascript) ? ".py" : ".js";
  return parse([{ path: `Nothing${driver ? extname(driver.path) : forCalls}`, bytes: Buffer.of() }], {
    starts,
    provided,
  });
}

/** Lends out the instructor's solution and a grader to build it with. If it does not build, the assignment is at fault. */
export async function withSolutionSource<T>(
  loaded: LoadedAssignment,
  options: GraderOptions,
  use: (project: Project, grader: Grader) => Promise<T>,
): Promise<T> {
  const project = await solutionOf(loaded);
  const grader = await Grader.open(loaded, options);
  try {
    return await use(project, grader);
  } catch (error) {
    throw error instanceof BuildFailure
      ? new UsageError(`The solution does not build. ${describeProblem(error.problem)}`)
      : error;
  } finally {
    await grader.close();
  }
}

/** Lends out an assignment's solution as a program: its reference, or the instructor's own source, built. */
export function withSolution<T>(loaded: LoadedAssignment, use: (solution: Runnable) => Promise<T>): Promise<T> {
  if (loaded.reference) return use(runnableOf(referenceProgram(loaded.reference)));
  return withSolutionSource(loaded, {}, (project, grader) => grader.withProgram(project, use));
}
