// Says what a driver needs and a student's code lacks.
import { isKnownLibrary } from "../languages/known-libraries.js";
import { allSources, ownSources, type Project, programsOf } from "../model/project.js";
import type { Problem } from "../model/transcript.js";

/** How each compiler and runtime says that a name is not there. */
const missingNames = [
  /cannot find symbol: (?:\w+ )?([\w$]+(?:\([^()]*\))?)/,
  /undefined reference to .(.+?)['’]/,
  /has no (?:member|attribute)(?: named)? .(\w+)/,
  /.(\w+). (?:was not declared|does not name a type|is not a member|undeclared|is not defined)/,
  /(?:cannot import name|unknown type name|does not provide an export named|Cannot find module|No module named) .(.+?)['’]/,
  /([\w$]+)\)? is not a (?:function|constructor)/,
];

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
  const [name] = missingNames.flatMap((pattern) => pattern.exec(original)?.[1] ?? []);
  // A value that was never set has no attributes at all, which is another mistake than a missing method.
  if (name && !original.includes("NoneType"))
    return { ...problem, message: `${lacks(name)} (${original})`, cause: "missing-name" };
  if (!isBuildError || problem.file === undefined) return problem;
  const message = `The test does not build with your code. Check its names, parameters and types against the handout. (${original})`;
  return { ...problem, message };
}

function isAskedForByTests(library: string, whole: Project): boolean {
  return programsOf(whole)
    .flatMap(allSources)
    .filter(({ isGiven, language }) => isGiven && language !== "javascript" && language !== "typescript")
    .flatMap(({ outline }) => outline.imports)
    .some(({ name }) => `${name}.`.startsWith(`${library}.`));
}

/** The problem, if a library that is not there is really a file that the student was to hand in. */
export function missingFile(library: string, whole: Project, programs: string[]): Problem | undefined {
  if (isKnownLibrary(library, whole.language) || !(isAskedForByTests(library, whole) || programs.includes(library)))
    return undefined;
  const file = whole.language === "python" ? `${library}.py` : library;
  return {
    message: `The test needs ${file}, which is not in the submission. Check its name, and that you handed it in.`,
  };
}
