import { existsSync } from "node:fs";
import { join } from "node:path";
import { expectedFile } from "../assignment/case-files.js";
import { comparisonOf, matchesPattern } from "../assignment/from-cases.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { Grader, type GraderOptions } from "../batch/grader.js";
import { readingsWithoutPrompts } from "../compare/text.js";
import { inProcess } from "../diagnose/in-process.js";
import { fixedScriptOf } from "../diagnose/subject.js";
import { openSingle } from "../intake/download.js";
import { projectOf } from "../intake/project.js";
import { unpack } from "../intake/unpack.js";
import type { AnyAssignment } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { messageOf, Ungradable, UsageError } from "../model/errors.js";
import type { Project } from "../model/submission.js";
import { printedText } from "../model/transcript.js";
import { describeProblem } from "../report/student-view.js";
import { BuildFailure } from "../run/launch.js";

export interface ExpectedOutput {
  file: string;
  text: string;
  isStale: boolean;
}

export async function referenceOutput(assignment: AnyAssignment, kase: NamedCase): Promise<string> {
  try {
    return printedText(
      await inProcess((io, given) => assignment.reference(io, assignment.steps, given)).play(fixedScriptOf(kase)),
    );
  } catch (error) {
    throw new UsageError(`The reference fails on the case ${kase.id}: ${messageOf(error)}.`);
  }
}

/** The instructor's own solution to an assignment without code. */
export async function solutionOf({ folder = "", settings, name, assignment }: LoadedAssignment): Promise<Project> {
  if (!settings.solution)
    throw new UsageError(
      `${name} names no solution: add a line such as "solution: solution.py" to its assignment.yaml.`,
    );
  const path = join(folder, settings.solution);
  if (!existsSync(path))
    throw new UsageError(`${join(folder, "assignment.yaml")}: solution: there is nothing at ${path}.`);
  return projectAt(path, { programName: assignment.programName });
}

export async function projectAt(
  path: string,
  expected: Parameters<typeof projectOf>[1],
  leaveOut: string[] = [],
): Promise<Project> {
  try {
    return projectOf(await unpack((await openSingle(path, leaveOut)).entries), expected);
  } catch (error) {
    throw error instanceof Ungradable ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** Lends out the instructor's solution and a grader to build it with. If it does not build, the assignment is at fault. */
export async function withSolution<T>(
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

function solutionOutputs(loaded: LoadedAssignment): Promise<string[]> {
  const { rubric, compare } = loaded.settings;
  return withSolution(loaded, { cold: true }, (project, grader) =>
    grader.withProgram(project, 1, async ({ cold }) => {
      const outputs: string[] = [];
      for (const kase of loaded.fixedCases) {
        const transcript = await cold.play(fixedScriptOf(kase));
        if (transcript.problem)
          throw new UsageError(`The solution fails on the case ${kase.id}. ${describeProblem(transcript.problem)}`);
        const item = rubric?.find(({ cases }) => cases?.some((pattern) => matchesPattern(kase.id, pattern)));
        const dropsPrompts = comparisonOf(item?.compare ?? compare).mode === "ignore-prompts";
        outputs.push(
          (dropsPrompts ? readingsWithoutPrompts(transcript.turns)[2] : undefined) ?? printedText(transcript),
        );
      }
      return outputs;
    }),
  );
}

/** What each fixed case's expected output should be. */
export async function expectedOutputs(loaded: LoadedAssignment): Promise<ExpectedOutput[]> {
  const { assignment, fixedCases, hasReference } = loaded;
  const texts = hasReference
    ? await Promise.all(fixedCases.map((kase) => referenceOutput(assignment, kase)))
    : await solutionOutputs(loaded);
  return fixedCases.map(({ folder, expected }, index) => ({
    file: join(folder, expectedFile),
    text: texts[index] ?? "",
    isStale: texts[index] !== expected,
  }));
}
