import { join } from "node:path";
import { fixedScriptOf } from "../3-observe/observation.js";
import type { Run, Runnable } from "../3-observe/runnable.js";
import { describeProblem } from "../7-publish/formats/student-view.js";
import { expectedFile } from "../assignment/case-files.js";
import { comparisonOf } from "../assignment/from-cases.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { withoutPrompts } from "../compare/prompts.js";
import type { NamedCase } from "../model/case.js";
import { messageOf, UsageError } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import { printedText } from "../model/transcript.js";
import { withSolution } from "./solution.js";

export interface ExpectedOutput {
  file: string;
  text: string;
  isStale: boolean;
}

/** The output limit follows the expected output, so the solution, which decides that, gets a generous one. */
const expectedBytes = 32 * megabyte;

async function outputOf(
  solution: Runnable,
  kase: NamedCase,
  { reference, settings }: LoadedAssignment,
): Promise<string> {
  const run = (way: "typed" | "piped"): Promise<Run> =>
    solution.run(fixedScriptOf(kase), { way, expectedBytes }).catch((error: unknown) => {
      throw reference ? new UsageError(`The reference fails on the case ${kase.id}: ${messageOf(error)}.`) : error;
    });
  const typed = await run("typed");
  const dropsPrompts = !reference && comparisonOf(settings, kase.id).mode === "ignore-prompts";
  // The plain way defines what is right, unless the solution works only at a keyboard or its prompts must be found.
  const piped = reference || (dropsPrompts && !typed.problem) ? typed : await run("piped");
  const isTypedFuller = !typed.problem && printedText(typed).startsWith(printedText(piped));
  const chosen = piped.problem || isTypedFuller ? typed : piped;
  if (chosen.problem)
    throw new UsageError(`The solution fails on the case ${kase.id}. ${describeProblem(chosen.problem)}`);
  return dropsPrompts ? withoutPrompts(chosen) : printedText(chosen);
}

/** What the solution prints in each of some cases. */
export function solutionOutputs(loaded: LoadedAssignment, cases: NamedCase[]): Promise<string[]> {
  return withSolution(loaded, async (solution) => {
    const outputs: string[] = [];
    for (const kase of cases) outputs.push(await outputOf(solution, kase, loaded));
    return outputs;
  });
}

/** What each fixed case's expected output should be. */
export async function expectedOutputs(loaded: LoadedAssignment): Promise<ExpectedOutput[]> {
  const texts = await solutionOutputs(loaded, loaded.fixedCases);
  return loaded.fixedCases.map(({ folder, expected }, index) => ({
    file: join(folder, expectedFile),
    text: texts[index] ?? "",
    isStale: texts[index] !== expected,
  }));
}
