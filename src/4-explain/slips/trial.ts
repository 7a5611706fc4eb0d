import { type Sample, unansweredOf } from "../../3-observe/observation.js";
import { isRemark } from "../../model/checks.js";
import type { Explanation, Material } from "../explainer.js";
import { factsOf, Judgement } from "../judgement.js";
import type { Draft } from "./draft.js";

/** A draft, graded as a submission would be. */
export interface Trial {
  draft: Draft;
  explanation: Explanation;
  judgement: Judgement;
  /** The failures that no finding accounts for, and that an edit is to remove. */
  failures: Sample[];
  /** All that is wrong with it has been named. */
  isRight: boolean;
}

export async function trialOf(
  draft: Draft,
  { evidence, oracle }: Pick<Material, "evidence" | "oracle">,
  explanation: Explanation,
): Promise<Trial> {
  const { hypothesis, sourceFaults, formFaults, unanswered } = explanation;
  const judgement = new Judgement(factsOf(evidence, oracle, sourceFaults), hypothesis, formFaults);
  const isExcused = async ({ observation }: Sample): Promise<boolean> =>
    (await formFaults?.excuses(observation)) ?? false;
  const failures: Sample[] = [];
  for (const failure of await judgement.unnamedFailures())
    if (unansweredOf(failure.observation) === undefined && !(await isExcused(failure))) failures.push(failure);

  let isRight = unanswered === undefined;
  for (const check of judgement.facts.checks.values()) {
    if (!isRight || !check.looks || isRemark(check)) continue;
    const state = await judgement.state(check.id);
    if (state === "passed" || (state === "failed" && check.finding)) continue;
    const misfits = await judgement.misfits(check);
    isRight = misfits.length > 0;
    for (const misfit of misfits) isRight &&= await isExcused(misfit);
  }
  return { draft, explanation, judgement, failures, isRight };
}
