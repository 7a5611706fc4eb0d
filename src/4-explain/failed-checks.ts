import type { Witness } from "../3-observe/confirm.js";
import { unansweredOf } from "../3-observe/observation.js";
import { showAnswer } from "../model/answers.js";
import type { Check } from "../model/assignment.js";
import { isRemark } from "../model/checks.js";
import type { CheckOutcome } from "../model/evaluation.js";
import { formIds } from "../model/general-findings.js";
import { hashOf } from "../model/hash.js";
import { exampleOf, verdictOf } from "./example.js";
import type { Explainer, Explanation } from "./explainer.js";
import { without } from "./hypothesis.js";
import { factsOf, Judgement } from "./judgement.js";
import { maxCharacters } from "./output/outputs.js";

const outOfPatience = "It was not waited for, since the program had already had to be stopped in other tests.";

async function whySkipped(
  check: Check<object>,
  judgement: Judgement,
): Promise<Pick<CheckOutcome, "detail" | "waitsFor">> {
  const { checks, evidence } = judgement.facts;
  const [look] = check.looks ?? [];
  const gated = check.needsAny && !(await judgement.anyPasses(check.needsAny));
  const [needed] = gated ? (check.needsAny ?? []) : look ? await judgement.unmetNeeds(look) : [];
  const title = checks.get(needed ?? "")?.title;
  if (title) return { waitsFor: needed, detail: { message: `It can be tried once this works: ${title}.` } };
  return { detail: { message: evidence.isSlow ? outOfPatience : "The program did not get far enough to try it." } };
}

/** What a failure must share with another program's to be the same one. White space is no part of it. */
function likenessOf({ observation, look }: Witness, plainOutputs: Explanation["plainOutputs"]): string[] {
  const { kase, transcript, answers } = observation;
  // How much a program had printed when it was stopped is chance.
  if (transcript.ending !== "exited" && transcript.ending !== "still-waiting") return [kase.id, transcript.ending];
  const output = look.answer.startsWith("output") ? plainOutputs?.get(kase.id) : undefined;
  const text = output ?? showAnswer(answers[look.answer]);
  return [kase.id, text.length <= maxCharacters ? text.replace(/\s+/g, "") : text];
}

/** A source rule waits for some test to pass. One that fails only by its form will do, if that is charged instead. */
function withAccountsOfNeeds(outcome: CheckOutcome, all: CheckOutcome[], { facts }: Judgement): CheckOutcome {
  const { source, needsAny = [] } = facts.checks.get(outcome.id) ?? {};
  if (outcome.verdict !== "skipped" || !source || facts.sourceFaults.has(outcome.id)) return outcome;
  const accounts = all.flatMap(({ id, accounts = [] }) => (needsAny.includes(id) ? accounts : []));
  return { ...outcome, accounts: [...new Map(accounts.map((ids) => [ids.join(), ids])).values()] };
}

/** Gives every check its verdict, and shows each failure that no mistake accounts for on the smallest case. */
export const judgeChecks: Explainer = async (
  { evidence, oracle, smallest },
  { sourceFaults, hypothesis, findings, causes, plainOutputs },
) => {
  const judgement = new Judgement(factsOf(evidence, oracle, sourceFaults), hypothesis);
  const { classCases } = evidence.observer.plan;
  const witnesses: Witness[] = [];
  const alike: string[] = [];
  const named = new Set<string>();
  const lost: Witness[] = [];
  const isLost = ({ observation }: Witness): boolean => unansweredOf(observation) !== undefined;

  const failed = async (check: Check<object>): Promise<CheckOutcome> => {
    const { id } = check;
    if (check.source) return { id, verdict: "wrong-output", detail: sourceFaults.get(id) };
    const misfits = (await judgement.failures(check)).filter(({ observation }) => !observation.unfinished);
    const [first] = misfits;
    // A remark is made only of what is wrong by the handout.
    if (!first && isRemark(check)) return { id, verdict: "passed" };
    if (!first) return { id, verdict: "skipped", detail: { message: outOfPatience } };
    if (isRemark(check)) return { id, verdict: verdictOf(first), example: await exampleOf(first, oracle, hypothesis) };

    lost.push(...misfits.filter(isLost));
    // Where one passing look would have been enough, the failure rests on each of them.
    const isFirstOfLook = ({ look }: Witness, at: number): boolean => misfits[at - 1]?.look !== look;
    witnesses.push(...(check.any ? misfits.filter(isFirstOfLook) : [first]));
    // Explored cases differ for each program, so they say nothing of which programs fail alike.
    const shared = misfits.filter(({ observation }) => classCases.has(observation.kase));
    const reasons = misfits.map(({ observation }) => causes?.get(observation.kase.id));
    const account = reasons.every(Boolean) ? [...new Set(reasons.flatMap((ids) => ids ?? []))] : [];
    const [explainedBy] = account;
    // Which tests have a symptom tells one bug from another, while a fault of form is the same in any of them.
    const symptoms = account.filter((cause) => !formIds.some((form) => form === cause));
    for (const cause of account) named.add(cause);
    if (symptoms.length > 0) alike.push(id, ...symptoms);
    else if (!explainedBy && !check.finding)
      alike.push(id, ...shared.flatMap((misfit) => likenessOf(misfit, plainOutputs)));
    const telling = check.any ? misfits.filter(({ look }) => look === first.look) : misfits;
    const shown = (await smallest.unexplained(judgement, telling)) ?? first;
    const example = await exampleOf(shown, oracle, hypothesis);
    return { id, verdict: verdictOf(shown), example, ...(explainedBy && { explainedBy, accounts: [account] }) };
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
    // A mistake without a cost leaves such a check lost, so its failure needs confirming as well.
    if (cause?.mistake.cost === undefined) witnesses.push(misfit);
    const finding = findings.find(({ id }) => id === cause?.mistake.id);
    return { id: check.id, verdict: "wrong-output", explainedBy: finding?.id, example: finding?.example };
  };

  const checks: CheckOutcome[] = [];
  for (const check of judgement.facts.checks.values()) {
    const state = await judgement.state(check.id);
    if (state === "skipped") checks.push({ id: check.id, verdict: "skipped", ...(await whySkipped(check, judgement)) });
    else checks.push(await (state === "failed" ? failed(check) : passed(check)));
  }
  const outcomes = checks.map((outcome) => withAccountsOfNeeds(outcome, checks, judgement));
  const [where] = lost
    .map(({ observation }) => observation)
    .sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden));
  const unanswered = where && (where.kase.hidden ? "(a prompt in a hidden test)" : unansweredOf(where));
  // What is left to explain decides the group, so a prompt of its own does not set a program apart.
  const cause = alike.length > 0 ? alike : [...named].sort();
  return { checks: outcomes, witnesses, unanswered, ...(cause.length > 0 && { signature: hashOf(cause) }) };
};
