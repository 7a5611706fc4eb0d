import { checkShares, Losses, toHundredths } from "../../model/points.js";
import { formsOf, type Hypothesis, hypothesesOf, namesOf } from "../hypothesis.js";
import { type Facts, Judgement } from "../judgement.js";

/** A hypothesis with the points that it would cost, in hundredths. */
interface Priced {
  judgement: Judgement;
  loss: number;
  /** The part of the loss that comes from checks which still fail. */
  unexplained: number;
}

export interface Diagnosis {
  best: Judgement;
  /** Other sets of mistakes that explain the evidence just as well. */
  rivals: Hypothesis[];
}

interface PricedCheck {
  id: string;
  item: string;
  points: number;
}

/** Finds the mistakes whose costs, plus the checks that still fail, are least. A tie prefers naming. */
export async function search(facts: Facts): Promise<Diagnosis> {
  const { assignment } = facts.plan;
  const plain = new Judgement(facts, []);
  const failing: PricedCheck[] = [];
  const passing: PricedCheck[] = [];
  for (const item of assignment.rubric) {
    for (const [id, points] of checkShares(item)) {
      if (points > 0) ((await plain.state(id)) === "passed" ? passing : failing).push({ id, item: item.id, points });
    }
  }
  if (failing.length === 0) return { best: plain, rivals: [] };

  const ceilings = new Map(assignment.rubric.map((item) => [item.id, toHundredths(item.points)]));
  // What fails without any mistake goes first, since that is where a wrong hypothesis is found out soonest.
  const checks = [...failing, ...passing];
  const hypotheses = hypothesesOf(formsOf(assignment.mistakes ?? [], facts.evidence.all()));
  let leaders: Priced[] = [];
  for (const hypothesis of [[], ...hypotheses.sort((a, b) => a.length - b.length)]) {
    const judgement = hypothesis.length === 0 ? plain : new Judgement(facts, hypothesis);
    const priced = await price(judgement, checks, new Losses(ceilings), leaders[0]);
    if (!priced) continue;
    const order = leaders[0] ? compare(priced, leaders[0]) : -1;
    if (order < 0) leaders = [priced];
    else if (order === 0) leaders.push(priced);
  }
  const rankOf = ({ judgement }: Priced): number => judgement.hypothesis.reduce((sum, { rank }) => sum + rank, 0);
  const [best = plain, ...others] = leaders.sort((a, b) => rankOf(a) - rankOf(b)).map(({ judgement }) => judgement);
  const rivals = others.map(({ hypothesis }) => hypothesis);
  return { best, rivals: rivals.filter((rival) => namesOf(rival) !== namesOf(best.hypothesis)) };
}

function compare(a: Priced, b: Priced): number {
  return (
    a.loss - b.loss || a.unexplained - b.unexplained || a.judgement.hypothesis.length - b.judgement.hypothesis.length
  );
}

/** Gives up as soon as the hypothesis cannot equal the leader. */
async function price(
  judgement: Judgement,
  checks: PricedCheck[],
  losses: Losses,
  leader: Priced | undefined,
): Promise<Priced | undefined> {
  const priced = { judgement, loss: 0, unexplained: 0 };
  const isBeaten = (): boolean => leader !== undefined && compare(priced, leader) > 0;
  for (const { mistake } of judgement.hypothesis)
    priced.loss += losses.take(mistake.item, toHundredths(mistake.cost ?? 0));
  for (const check of checks) {
    if (isBeaten()) return undefined;
    if ((await judgement.state(check.id)) === "passed") continue;
    priced.loss += losses.take(check.item, check.points);
    priced.unexplained += check.points;
  }
  for (const { mistake } of judgement.hypothesis) {
    if (mistake.needsAny && !(await judgement.anyPasses(mistake.needsAny))) return undefined;
  }
  return isBeaten() || !(await isBorneOut(judgement, checks)) ? undefined : priced;
}

/** A hypothesis can be cheap without being true, by failing a check on which dearer ones depend. */
async function isBorneOut(judgement: Judgement, checks: PricedCheck[]): Promise<boolean> {
  const { hypothesis, facts } = judgement;
  if (hypothesis.length === 0) return true;
  for (const form of hypothesis) {
    // A crash fits whatever cannot be predicted, so a mistake that gives answers of its own must be seen to give one.
    let isSeen = false;
    for (const { observation, look } of await judgement.samplesOf(form)) {
      isSeen ||=
        !form.variant.steps || (await facts.oracle.prediction(hypothesis, observation.kase, look)) !== undefined;
    }
    if (!isSeen) return false;
  }
  for (const check of checks.flatMap(({ id }) => facts.checks.get(id) ?? [])) {
    const failsOnlyByIt = (await judgement.misfits(check)).length > 0 && (await judgement.failures(check)).length === 0;
    if (failsOnlyByIt && (await judgement.state(check.id)) === "failed") return false;
  }
  return true;
}
