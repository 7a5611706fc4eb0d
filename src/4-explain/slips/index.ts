import type { Plan } from "../../3-observe/plan.js";
import { BuildFailure } from "../../languages/launch.js";
import { MissingLibrary, OldToolchain, Ungradable } from "../../model/errors.js";
import type { Example, Search } from "../../model/evaluation.js";
import { maxSlips, type Verdicts } from "../../model/mend.js";
import type { Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { invocationOf } from "../../run/invocation.js";
import { ownFilesOf } from "../copy.js";
import type { Explainer } from "../explainer.js";
import type { Workbench } from "../workbench.js";
import { Budget } from "./budget.js";
import { Draft } from "./draft.js";
import { maxCharacters } from "./logic/candidates.js";
import { type Examine, type Lead, Mender } from "./mender.js";
import { type Trial, trialOf } from "./trial.js";

/** An edit can make a source seem to need a newer language or a missing file. That only shows the edit to be wrong. */
function blamingEdits(bench: Workbench, project: Project): Workbench {
  const isAskedFor = (library: string): boolean =>
    /^[\w@/.-]+$/.test(library) && ownFilesOf(project).some(({ text }) => text.includes(library));
  const blame = (error: unknown): never => {
    const isOurs = error instanceof MissingLibrary && !isAskedFor(error.library);
    if (!isOurs && !(error instanceof OldToolchain) && !(error instanceof Ungradable)) throw error;
    throw new BuildFailure(error.message, { message: error.message });
  };
  return {
    ...bench,
    programOf(...what) {
      const program = bench.programOf(...what);
      return (invocation) => program(invocation).catch(blame);
    },
  };
}

function menderFor(project: Project, bench: Workbench, plan: Plan, examine: Examine): Mender | undefined {
  const size = ownFilesOf(project).reduce((sum, { text }) => sum + text.length, 0);
  const means = { bench: blamingEdits(bench, project), budget: new Budget(), proof: plan.key.suite.proof };
  return size > 0 && size <= maxCharacters ? new Mender(project, means, examine) : undefined;
}

/** What the mended program did, with each line as the student has it. */
function verdictsOf({ explanation: { checks, findings }, draft }: Trial): Verdicts {
  const placed = (problem: Problem): Problem =>
    problem.line ? { ...problem, line: draft.lineAsHandedIn(problem.file, problem.line) } : problem;
  const within = <T extends { detail?: Problem; example?: Example }>(each: T): T => ({
    ...each,
    ...(each.detail && { detail: placed(each.detail) }),
    ...(each.example?.problem && { example: { ...each.example, problem: placed(each.example.problem) } }),
  });
  return { checks: checks.map(within), findings: findings.map(within) };
}

function wordsOf({ draft, reach }: Lead): string {
  if (draft.count() > maxSlips)
    return `Your program has more than ${maxSlips} kinds of small mistake. That is too many to charge one by one, so it is graded as it was handed in.`;
  const then = {
    builds: "gets further, but is not right yet",
    nearer: "passes more tests, but not all",
    tested: "passes the tests shown, but is not right yet",
  }[reach];
  return `With a small change at ${draft.hints.length > 1 ? "each marked line" : "the marked line"}, your program ${then}. So it is graded as it was handed in.`;
}

function outcomeOf(proof: Trial | undefined, lead?: Lead): Search {
  if (proof)
    return { hints: proof.draft.hints, mend: { slips: proof.draft.slips, evaluation: verdictsOf(proof) }, notes: [] };
  // An edit that proves nothing may only have got round the real mistake.
  const hints = (lead?.draft.hints ?? []).map((hint) => ({ ...hint, message: `Our best guess: ${hint.message}` }));
  return { hints, notes: lead && hints.some(({ hidden }) => !hidden) ? [wordsOf(lead)] : [] };
}

/** Looks for a few small edits that undo all that has not been named. */
export const mendSlips: Explainer = async (material, soFar) => {
  const { project, bench, examine, evidence } = material;
  if (!project || !bench || !examine || soFar.checks.every(({ verdict }) => verdict === "passed")) return {};
  const trial = await trialOf(new Draft(project), material, soFar);
  const mender = trial.isRight ? undefined : menderFor(project, bench, evidence.observer.plan, examine);
  return outcomeOf(await mender?.from(trial), mender?.lead);
};

/** The same for a program that does not build. */
export async function mendUnbuilt(
  project: Project,
  problem: Problem,
  plan: Plan,
  bench: Workbench,
  examine: Examine,
): Promise<Search> {
  const mender = menderFor(project, bench, plan, examine);
  const [kase] = plan.classCases;
  const invocation = kase ? invocationOf(kase, "piped") : { files: {}, input: { kind: "piped" as const, text: "" } };
  const proof = await mender?.fromStop(new Draft(project), { problem, run: (program) => program(invocation) });
  return outcomeOf(proof, mender?.lead);
}
