import { maxScoreOf, scoreEvaluation } from "../../5-score/rubric.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import type { Rubric } from "../../model/assignment.js";
import type { Evaluation } from "../../model/evaluation.js";
import { formIds } from "../../model/general-findings.js";
import type { TurnedOff } from "../../model/proof.js";
import type { Decoy } from "./decoys.js";
import { idleShare } from "./leniencies.js";

/** Form and flips count as free where they have no cost, so that no report tells such a program that its answers are right. */
function forgivingAll({ rubric, reference }: LoadedAssignment): Rubric {
  if (reference) return rubric;
  return {
    ...rubric,
    mistakes: rubric.mistakes?.map((mistake) => ({ ...mistake, cost: mistake.cost ?? 0 })),
    costs: { ...Object.fromEntries(formIds.map((id) => [id, 0])), ...rubric.costs },
  };
}

function withoutCost({ rubric, mistakes, costs = {} }: Rubric, id: string): Rubric {
  return {
    rubric,
    mistakes: mistakes?.map((mistake) => (mistake.id === id ? { ...mistake, cost: undefined } : mistake)),
    costs: Object.fromEntries(Object.entries(costs).filter(([other]) => other !== id)),
  };
}

/** The findings by which a decoy gets more than it may. */
export function unsafeFindings(
  loaded: LoadedAssignment,
  { name, copies }: Pick<Decoy, "name" | "copies">,
  evaluation: Evaluation,
): TurnedOff[] {
  const rubric = forgivingAll(loaded);
  const [{ score }, maxScore] = [scoreEvaluation(rubric, evaluation), maxScoreOf(rubric)];
  if (score <= idleShare * maxScore) return [];
  const lifting = evaluation.findings
    .map(({ id }) => id)
    .filter((id) => scoreEvaluation(withoutCost(rubric, id), evaluation).score < score);
  // Where turning a grid is the task, a program that turns it any other way has not done that either.
  const { mistakes = [] } = rubric;
  const turnsAGrid = copies && mistakes.some(({ id, family }) => family === "orientation" && lifting.includes(id));
  const kin = turnsAGrid ? mistakes.flatMap(({ id, family }) => (family === "orientation" ? id : [])) : [];
  return [...new Set([...lifting, ...kin])].map((id) => ({ id, decoy: name, percent: (100 * score) / maxScore }));
}
