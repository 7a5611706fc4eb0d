import { join } from "node:path";
import { problemOf } from "../4-explain/run-words.js";
import { describeProblem } from "../7-publish/formats/student-view.js";
import { readingOf } from "../assignment/case-checks.js";
import { expectedFile } from "../assignment/case-files.js";
import { settingsOfCase } from "../assignment/case-settings.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { sameText } from "../compare/text.js";
import { shownFile } from "../files/text.js";
import { isLoose, type NamedCase } from "../model/case.js";
import { messageOf, UsageError } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import { printedText } from "../model/transcript.js";
import { type FixedKind, invocationOf, type Runnable, type RunResult } from "../run/invocation.js";
import { expectedCalls } from "./generate-calls.js";
import { withSolution } from "./solution.js";

export interface ExpectedOutput {
  file: string;
  content: string | Uint8Array;
  isStale: boolean;
}

/** The output limit follows the expected output, so the solution, which decides that, gets a generous one. */
const expectedBytes = 32 * megabyte;

function fails({ id }: NamedCase, why: string): UsageError {
  return new UsageError(`The solution fails on the case ${id}. ${why}`);
}

async function runOf(
  solution: Runnable,
  kase: NamedCase,
  hasReference: boolean,
): Promise<RunResult & { output: string }> {
  const run = (kind: FixedKind): Promise<RunResult> =>
    solution({ ...invocationOf(kase, kind), expectedBytes }).then(
      (result) => ({ ...result, problem: problemOf(result) }),
      (error: unknown) => {
        throw hasReference
          ? new UsageError(
              `The solution fails on the case ${kase.id}: ${messageOf(error)}. Mend the solution or that case.`,
            )
          : error;
      },
    );
  const typed = await run("typed");
  const read = readingOf(kase);
  // The piped run defines what is right, unless the solution works only at a keyboard or its prompts must be found.
  const piped = hasReference || (read !== printedText && !typed.problem) ? typed : await run("piped");
  const isTypedFuller = !typed.problem && printedText(typed).startsWith(printedText(piped));
  const chosen = piped.problem || isTypedFuller ? typed : piped;
  const { exitStatus = chosen.exitStatus } = kase;
  if (chosen.problem && !(kase.exitStatus && chosen.exitStatus === exitStatus))
    throw fails(kase, describeProblem(chosen.problem));
  if (chosen.exitStatus !== exitStatus)
    throw fails(kase, `Its exit status is ${chosen.exitStatus}, and not ${exitStatus}.`);
  return { ...chosen, output: read(chosen) };
}

function solutionRuns(loaded: LoadedAssignment, cases: NamedCase[]): Promise<(RunResult & { output: string })[]> {
  return withSolution(loaded, async (solution) => {
    const runs = [];
    for (const kase of cases) runs.push(await runOf(solution, kase, loaded.reference !== undefined));
    return runs;
  });
}

/** What the solution prints in each of some cases. */
export async function solutionOutputs(loaded: LoadedAssignment, cases: NamedCase[]): Promise<string[]> {
  return (await solutionRuns(loaded, cases)).map(({ output }) => output);
}

/** A pattern, a text to look for and a checker's answer are the instructor's to write. The solution must satisfy them. */
function expectedTextOf(kase: NamedCase, { output, ruling }: RunResult & { output: string }): string {
  const { comparison, expected } = kase;
  if (!comparison || !isLoose(comparison)) return output;
  if (expected === undefined)
    throw new UsageError(`The case ${kase.id} needs a ${expectedFile} that says what to look for.`);
  if (ruling?.passes ?? sameText(output, expected, comparison)) return expected;
  throw fails(
    kase,
    ruling
      ? `The checker rejects its output. ${ruling.message ?? ""}`
      : `Its output does not have what ${expectedFile} asks for.`,
  );
}

/** What each fixed case's expected files should be. Unit tests have none, and the solution only has to pass them. */
export async function expectedOutputs(loaded: LoadedAssignment): Promise<ExpectedOutput[]> {
  // A checker cannot be asked about an output before there is an answer to show it.
  const cases = loaded.fixedCases
    .filter(({ steps }) => !steps)
    .map((kase) =>
      kase.comparison?.mode === "checker" && kase.expected === undefined ? { ...kase, comparison: undefined } : kase,
    );
  const runs = cases.length > 0 ? await solutionRuns(loaded, cases) : [];
  const calls = loaded.settings.calls ? await withSolution(loaded, (solution) => expectedCalls(loaded, solution)) : [];
  const outputs = cases.flatMap((kase, index): ExpectedOutput[] => {
    const run = runs[index];
    if (kase.test && !run?.ruling?.passes) throw fails(kase, run?.ruling?.message ?? "");
    if (kase.test || !run) return [];
    const expect = (
      name: string,
      text: string,
      stored?: string,
      content: string | Uint8Array = text,
    ): ExpectedOutput => ({
      file: join(kase.folder, name),
      content,
      isStale: text !== stored || (name !== expectedFile && !kase.named?.[name]),
    });
    const { stderr, writes = {} } = settingsOfCase(loaded.settings, kase.id);
    return [
      expect(expectedFile, expectedTextOf(kase, run), kase.expected),
      ...(stderr ? [expect(stderr, run.stderr, kase.stderr)] : []),
      ...Object.entries(writes).map(([name, file]) => {
        const bytes = run.written?.[name];
        if (!bytes) throw fails(kase, `It does not write ${name}.`);
        return expect(file, shownFile(name, bytes), shownFile(name, kase.writes?.[name] ?? Buffer.of()), bytes);
      }),
    ];
  });
  return [...outputs, ...calls];
}
