import type { Ruling } from "../model/decision.js";
import type { CheckOutcome, Evaluation, Finding } from "../model/evaluation.js";
import type { Outcomes, Scoring, SubmissionResult } from "../model/results.js";
import { showsIn } from "./excuses.js";
import { lostItsWay, reviewOf } from "./review.js";
import { scoreBy } from "./rubric.js";

const waitedWords = "some checks were not tried, since they wait for a test that you dropped or credited";

export function outcomesOf({ checks, findings }: Evaluation): Outcomes {
  return {
    checks: checks.flatMap(({ id, verdict, explainedBy, accounts }) =>
      verdict === "passed" ? [] : { id, verdict, explainedBy, accounts },
    ),
    findings: findings.map(({ id }) => id),
  };
}

/** The run again, as if the program had passed the tests that were ruled on. */
function evaluationOf(
  result: SubmissionResult,
  scoring: Scoring,
  ruled: ReadonlySet<string>,
): Pick<Evaluation, "checks" | "findings"> {
  const failed = new Map(result.outcomes?.checks.map((outcome) => [outcome.id, outcome]));
  const shown = new Map(result.checks.map((check) => [check.id, check]));
  const told = new Map(result.findings.map((finding) => [finding.id, finding]));
  const checks = scoring.rubric.flatMap((item) =>
    item.checks.map(({ id, finding }): CheckOutcome => {
      if (ruled.has(id)) return { id, verdict: "passed" };
      const outcome = failed.get(id) ?? { id, verdict: shown.get(id)?.verdict ?? "passed" };
      // A remark is not among the checks of a result, so its finding has its example.
      const { example, detail } = shown.get(id) ?? told.get(finding?.id ?? "") ?? {};
      return { ...outcome, example, detail, waitsFor: shown.get(id)?.waitsFor };
    }),
  );
  const badCases = new Set([...ruled].flatMap((id) => shown.get(id)?.example?.case ?? []));
  const findings = (result.outcomes?.findings ?? []).flatMap((id): Finding[] => {
    const { title, message, example } = told.get(id) ?? {};
    const showing = checks.filter((check) => showsIn(check, id));
    if (showing.length === 0 && [...failed.values()].some((check) => showsIn(check, id))) return [];
    const isFromBadCase = example !== undefined && badCases.has(example.case);
    return [{ id, title, message, example: isFromBadCase ? showing.find((check) => check.example)?.example : example }];
  });
  return { checks, findings };
}

/** A result with some tests dropped or credited. The items that a person marks stay as they are. */
export function rescored(result: SubmissionResult, scoring: Scoring, rulings: Ruling[]): SubmissionResult {
  const ruled = new Set(rulings.map(({ check }) => check));
  const dropped = new Set(rulings.flatMap(({ check, action }) => (action === "drop" ? check : [])));
  const rubric = scoring.rubric.map((item) => ({ ...item, checks: item.checks.filter(({ id }) => !dropped.has(id)) }));
  const scored = scoreBy({ ...scoring, rubric }, evaluationOf(result, scoring, ruled));
  const failures = scored.checks.filter(({ verdict }) => verdict !== "passed");
  const unanswered = failures.length > 0 ? result.unanswered : undefined;
  const automatic = [...lostItsWay(result.unanswered), ...reviewOf(result, scoring)];
  const review = [
    ...lostItsWay(unanswered),
    ...(result.outcomes ? reviewOf(scored, scoring) : []),
    ...(failures.some(({ waitsFor = "" }) => ruled.has(waitsFor)) ? [waitedWords] : []),
    ...result.review.filter((reason) => !automatic.includes(reason)),
  ];
  return {
    ...result,
    ...scored,
    items: [...scored.items, ...result.items.filter(({ manual }) => manual)],
    hints: failures.length > 0 ? result.hints : [],
    unanswered,
    review,
  };
}
