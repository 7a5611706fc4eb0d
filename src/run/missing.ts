// Says what a driver needs and a student's code lacks.
import { shipped } from "../languages/index.js";
import { allSources, ownSources, type Project, programsOf } from "../model/project.js";
import type { Problem } from "../model/transcript.js";

function lacks(name: string): string {
  return `The test needs ${name}, which your code does not have. Check the name against the handout.`;
}

export function liesInOwnSource({ file }: Problem, part: Project): boolean {
  return ownSources(part).some(({ handedInAs }) => handedInAs === file);
}

/** A problem in words that fit, if it lies in the instructor's code and so is about what the student's offers. */
export function blamingWhatIsMissing(problem: Problem, part: Project, isBuildError: boolean): Problem {
  if (!part.entry.isGiven || liesInOwnSource(problem, part)) return problem;
  const original = problem.error ?? problem.message;
  const [name] = shipped(part)?.missing.names.flatMap((pattern) => pattern.exec(original)?.[1] ?? []) ?? [];
  // A value that was never set has no attributes at all, which is another mistake than a missing method.
  if (name && problem.cause !== "null")
    return { ...problem, message: `${lacks(name)} (${original})`, cause: "missing-name" };
  if (!isBuildError || problem.file === undefined) return problem;
  const message = `The test does not build with your code. Check its names, parameters and types against the handout. (${original})`;
  return { ...problem, message };
}

function isAskedForByTests(library: string, whole: Project): boolean {
  return programsOf(whole)
    .flatMap(allSources)
    .filter((source) => source.isGiven && !shipped(source)?.missing.tellsPackages)
    .flatMap(({ outline }) => outline.imports)
    .some(({ name }) => `${name}.`.startsWith(`${library}.`));
}

/** The problem, if a library that is not there is really a file that the student was to hand in. */
export function missingFile(library: string, whole: Project, programs: string[]): Problem | undefined {
  const missing = shipped(whole)?.missing;
  if (missing?.libraries.test(library) || !(isAskedForByTests(library, whole) || programs.includes(library)))
    return undefined;
  const file = missing?.fileFor?.(library) ?? library;
  return {
    message: `The test needs ${file}, which is not in the submission. Check its name, and that you handed it in.`,
  };
}
