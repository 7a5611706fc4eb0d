import type { Observation } from "../../3-observe/observation.js";
import { shipped } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import type { Suspect, Trials } from "../../languages/trials.js";
import type { Look } from "../../model/assignment.js";
import type { Hint } from "../../model/evaluation.js";
import { type Project, repaired } from "../../model/project.js";
import { printedText } from "../../model/transcript.js";
import { ownFilesOf, withText } from "../copy.js";
import type { Explainer } from "../explainer.js";

const maxSuspects = 8;
const maxCases = 12;

/** The variables that may be read unset, and a copy of the program in which any one of them can be spoilt. */
async function spoilable(
  project: Project,
  { suspectsIn, spoiling }: NonNullable<Trials["unset"]>,
): Promise<{ copy: Project; suspects: (Suspect & { file: string })[] }> {
  let copy = project;
  const suspects: (Suspect & { file: string })[] = [];
  for (const file of ownFilesOf(project)) {
    const { handedInAs } = file.source;
    const all = await withTree(file.language.grammar, file.text, (root) => suspectsIn(root, project.language));
    const own = all.slice(0, maxSuspects - suspects.length);
    if (own.length > 0) copy = withText(copy, file, repaired(file.text, spoiling(own, suspects.length + 1)));
    suspects.push(...own.map((suspect) => ({ ...suspect, file: handedInAs })));
  }
  return { copy, suspects };
}

/**
 * Points at a C or C++ variable that is read before it is set, where a test passes only because it starts at zero here.
 * The proof is that the test fails once that variable alone starts with another value.
 */
export const pointAtUnsetVariables: Explainer = async ({ project, bench, evidence, oracle }, { hypothesis }) => {
  const unset = project && shipped(project.entry)?.trials.unset;
  if (!unset || !bench || evidence.isSlow) return {};
  const { plan } = evidence.observer;
  const passes = async (observation: Observation, looks: Look[]): Promise<boolean> => {
    for (const look of looks) if (!(await oracle.fits(hypothesis, observation, look))) return false;
    return looks.length > 0;
  };
  const { copy, suspects } = await spoilable(project, unset);
  if (suspects.length === 0) return {};
  const passed: Observation[] = [];
  for (const observation of evidence.all().sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden)))
    if (passed.length < maxCases && (await passes(observation, plan.looksAt(observation.kase))))
      passed.push(observation);

  const program = bench.programOf(copy, "trial");
  const run = ({ kase }: Observation, number: number, isNegative = false): Promise<Observation> =>
    evidence.observer.observeOnce(kase, (invocation) =>
      program({ ...invocation, files: { ...invocation.files, ...unset.choosing(number, isNegative) } }),
    );
  const failureWith = async (number: number): Promise<Observation | undefined> => {
    for (const before of passed) {
      for (const isNegative of [false, true]) {
        if (await passes(await run(before, number, isNegative), plan.looksAt(before.kase))) continue;
        // A program that is random, or that our copy upsets, would also differ with no variable spoilt.
        const again = await run(before, 0);
        const isSteady = printedText(again.transcript) === printedText(before.transcript);
        return isSteady && (await passes(again, plan.looksAt(before.kase))) ? before : undefined;
      }
    }
    return undefined;
  };

  const hints: Hint[] = [];
  const notes: string[] = [];
  try {
    for (const [at, { name, file, line }] of suspects.entries()) {
      const failure = await failureWith(at + 1);
      if (!failure) continue;
      const message = `${name} is used before it has been given a value. It starts at 0 here, but on another computer it can hold anything. Give it a first value.`;
      hints.push({ file, line, message, kind: "warning", ...(failure.kase.hidden && { hidden: true }) });
      if (!failure.kase.hidden)
        notes.push(
          `A test passes only because the unset variable ${name} (${file}, line ${line}) starts at 0 here. That costs no points.`,
        );
    }
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
  }
  return { hints, notes };
};
