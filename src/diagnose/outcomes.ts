import { showAnswer } from "../model/answers.js";
import type { Check } from "../model/assignment.js";
import type { CheckOutcome, Evaluation } from "../model/evaluation.js";
import { hashOf } from "../model/hash.js";
import type { Problem } from "../model/transcript.js";
import { exampleOf, verdictOf } from "./example.js";
import { without } from "./hypothesis.js";
import type { Judgement, Sight } from "./judgement.js";
import type { Cases } from "./sampling.js";
import { SmallestFailures } from "./smallest.js";

const decisivePerItem = 3;

/** An evaluation, with runs that stand for each finding and each failed item. */
export interface Outcomes {
  evaluation: Evaluation;
  decisive: Sight[];
}

/** Writes down what a judgement found, each failure on the smallest case that shows it. */
export async function outcomesOf(
  judgement: Judgement,
  cases: Cases,
  sourceFaults: ReadonlyMap<string, Problem>,
): Promise<Outcomes> {
  const { hypothesis, trial } = judgement;
  const smallest = new SmallestFailures(judgement, cases);
  const decisive: Sight[] = [];
  const alike: string[] = [];
  const failedIn = new Map<string | undefined, number>();

  const mistakes: Evaluation["mistakes"] = [];
  for (const suspect of hypothesis) {
    const sight = await smallest.showing(suspect);
    if (sight) decisive.push(sight);
    const example = sight && (await exampleOf(sight, trial.oracle, without(hypothesis, suspect)));
    mistakes.push({ id: suspect.mistake.id, ...(example && { example }) });
  }

  const failed = async (check: Check<object>): Promise<CheckOutcome> => {
    if (check.source) return { id: check.id, verdict: "wrong-output", detail: sourceFaults.get(check.id) };
    const misfits = await judgement.misfits(check);
    const [first] = misfits;
    if (!first) throw new Error(`the check ${check.id} failed on no case`);
    const isRemark = check.weight === 0;
    const sight = (!isRemark && (await smallest.unexplained(misfits))) || first;
    const item = trial.itemOf.get(check.id);
    if (!isRemark) failedIn.set(item, (failedIn.get(item) ?? 0) + 1);
    if (!isRemark && (check.finding || (failedIn.get(item) ?? 0) <= decisivePerItem)) decisive.push(first);
    if (!isRemark && !check.finding) alike.push(check.id, ...fingerprintOf(misfits, judgement));
    return { id: check.id, verdict: verdictOf(sight), example: await exampleOf(sight, trial.oracle, hypothesis) };
  };

  const passed = async (check: Check<object>): Promise<CheckOutcome> => {
    const [misfit] = hypothesis.length > 0 ? await judgement.misfits(check, []) : [];
    if (!misfit || check.weight === 0) return { id: check.id, verdict: "passed" };
    let [cause] = mistakes;
    for (const [index, suspect] of [...hypothesis.entries()].reverse()) {
      if ((await judgement.misfits(check, without(hypothesis, suspect))).length > 0) cause = mistakes[index];
    }
    return { id: check.id, verdict: "wrong-output", explainedBy: cause?.id, example: cause?.example };
  };

  const checks: CheckOutcome[] = [];
  for (const check of trial.checks.values()) {
    const state = await judgement.state(check.id);
    if (state === "skipped")
      checks.push({ id: check.id, verdict: "skipped", detail: await whySkipped(check, judgement) });
    else checks.push(await (state === "failed" ? failed(check) : passed(check)));
  }
  return { evaluation: { checks, mistakes, ...(alike.length > 0 && { signature: hashOf(alike) }) }, decisive };
}

/** What a program answered where it failed. Explored cases differ for each program, so they say nothing here. */
function fingerprintOf(misfits: Sight[], { trial }: Judgement): string[] {
  return misfits
    .filter(({ observation }) => trial.classCases.has(observation.kase))
    .flatMap(({ observation, look }) => [observation.kase.id, showAnswer(observation.answers[look.answer])]);
}

async function whySkipped(check: Check<object>, judgement: Judgement): Promise<Problem> {
  const [look] = check.looks ?? [];
  const gated = check.needsAny && !(await judgement.anyPasses(check.needsAny));
  const [needed] = gated ? (check.needsAny ?? []) : look ? await judgement.unmetNeeds(look) : [];
  const title = judgement.trial.checks.get(needed ?? "")?.title;
  return {
    message: title ? `It can be tried once this works: ${title}.` : "The program did not get far enough to try it.",
  };
}
