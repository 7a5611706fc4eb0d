import type { Sample } from "../3-observe/observation.js";
import { unansweredOf } from "../3-observe/observation.js";
import type { Check } from "../model/assignment.js";
import { isRemark } from "../model/checks.js";
import type { CheckOutcome } from "../model/evaluation.js";
import { exampleOf, verdictOf } from "./example.js";
import type { Explainer } from "./explainer.js";
import { without } from "./hypothesis.js";
import { factsOf, Judgement } from "./judgement.js";
import { withAccountsOfNeeds } from "./waiting-checks.js";

const outOfTime = "It was not waited for, since the program had already had to be stopped in other tests.";

async function whySkipped(
  check: Check<object>,
  judgement: Judgement,
): Promise<Pick<CheckOutcome, "detail" | "waitsFor">> {
  const { checks, evidence } = judgement.facts;
  const [look] = check.looks ?? [];
  const gated = await judgement.isGated(check);
  const [needed] = gated ? (check.needsAny ?? []) : look ? await judgement.unmetNeeds(look) : [];
  const title = checks.get(needed ?? "")?.title;
  if (title) return { waitsFor: needed, detail: { message: `It can be tried once this works: ${title}.` } };
  return { detail: { message: evidence.isSlow ? outOfTime : "The program did not get far enough to try it." } };
}

/** Gives every check its verdict, and shows each failure that no mistake accounts for on the smallest case. */
export const judgeChecks: Explainer = async (
  { evidence, oracle, smallest },
  { sourceFaults, hypothesis, findings, causes, formFaults },
) => {
  const judgement = new Judgement(factsOf(evidence, oracle, sourceFaults), hypothesis, formFaults);
  const lost: Sample[] = [];
  const isLost = ({ observation }: Sample): boolean => unansweredOf(observation) !== undefined;

  const failed = async (check: Check<object>, by: Judgement): Promise<CheckOutcome> => {
    const { id } = check;
    if (check.source) return { id, verdict: "wrong-output", detail: sourceFaults.get(id) };
    const misfits = (await by.failures(check)).filter(({ observation }) => !observation.unfinished);
    const [first] = misfits;
    // A remark is made only of what is wrong by the handout.
    if (!first && isRemark(check)) return { id, verdict: "passed" };
    if (!first) return { id, verdict: "skipped", detail: { message: outOfTime } };
    if (isRemark(check)) return { id, verdict: verdictOf(first), example: await exampleOf(first, oracle, hypothesis) };

    lost.push(...misfits.filter(isLost));
    const reasons = misfits.map(({ observation }) => causes?.get(observation.kase.id));
    const account = reasons.every(Boolean) ? [...new Set(reasons.flatMap((ids) => ids ?? []))] : [];
    const [explainedBy] = account;
    const telling = check.any ? misfits.filter(({ look }) => look === first.look) : misfits;
    const shown = (await smallest.unexplained(judgement, telling)) ?? first;
    const example = await exampleOf(shown, oracle, hypothesis, formFaults);
    const earned = first.observation.transcript.ruling?.earned;
    return {
      id,
      verdict: verdictOf(shown),
      example,
      ...(earned && { earned }),
      ...(explainedBy && { explainedBy, accounts: [account] }),
    };
  };

  /** A check that passes only thanks to a named mistake has still failed, and says through which. */
  const passed = async (check: Check<object>): Promise<CheckOutcome> => {
    const misfits = hypothesis.length > 0 ? await judgement.misfits(check, []) : [];
    const [misfit] = misfits;
    if (!misfit || isRemark(check)) return { id: check.id, verdict: "passed" };
    lost.push(...misfits.filter(isLost));
    let [cause] = hypothesis;
    for (const form of hypothesis.toReversed()) {
      if ((await judgement.misfits(check, without(hypothesis, form))).length > 0) cause = form;
    }
    const finding = findings.find(({ id }) => id === cause?.mistake.id);
    return { id: check.id, verdict: "wrong-output", explainedBy: finding?.id, example: finding?.example };
  };

  const checks: CheckOutcome[] = [];
  for (const check of judgement.facts.checks.values()) {
    // One that passes only once the form is excused has not passed yet: that is for the costs to say.
    const by = (await judgement.state(check.id)) === "passed" ? judgement.strict : judgement;
    const state = await by.state(check.id);
    if (state === "skipped") checks.push({ id: check.id, verdict: "skipped", ...(await whySkipped(check, by)) });
    else checks.push(await (state === "failed" ? failed(check, by) : passed(check)));
  }
  const outcomes = await withAccountsOfNeeds(checks, judgement);
  const [where] = lost
    .map(({ observation }) => observation)
    .sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden));
  const unanswered = where && (where.kase.hidden ? "(a prompt in a hidden test)" : unansweredOf(where));
  return { checks: outcomes, unanswered };
};
