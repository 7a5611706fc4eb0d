import type { Ruling } from "../model/decision.js";
import type { CheckOutcome, Evaluation, Finding } from "../model/evaluation.js";
import type { Verdicts } from "../model/mend.js";
import type { Outcomes, Scoring, SubmissionResult } from "../model/results.js";
import { showsIn } from "./excuses.js";
import { isMended, scoreMend } from "./mend.js";
import { doesNotBuild, lostItsWay, reviewOf } from "./review.js";
import { type Scored, scoreBy } from "./rubric.js";

const waitedWords = "some checks were not tried, since they wait for a test that you dropped or credited";

export function outcomesOf({ checks, findings }: Evaluation): Outcomes {
  return {
    checks: checks.flatMap(({ id, verdict, explainedBy, accounts }) =>
      verdict === "passed" ? [] : { id, verdict, explainedBy, accounts },
    ),
    findings: findings.map(({ id }) => id),
  };
}

/** The run again, from what a result keeps of it. */
function verdictsOf(result: SubmissionResult, scoring: Scoring): Verdicts {
  const failed = new Map(result.outcomes?.checks.map((outcome) => [outcome.id, outcome]));
  const shown = new Map(result.checks.map((check) => [check.id, check]));
  const told = new Map(result.findings.map((finding) => [finding.id, finding]));
  const checks = scoring.rubric.flatMap((item) =>
    item.checks.map(({ id, finding }): CheckOutcome => {
      const outcome = failed.get(id) ?? { id, verdict: shown.get(id)?.verdict ?? "passed" };
      // A remark is not among the checks of a result, so its finding has its example.
      const { example, detail } = shown.get(id) ?? told.get(finding?.id ?? "") ?? {};
      return { ...outcome, example, detail, waitsFor: shown.get(id)?.waitsFor, earned: shown.get(id)?.earned };
    }),
  );
  const findings = (result.outcomes?.findings ?? []).map((id): Finding => {
    const { title, message, example } = told.get(id) ?? {};
    return { id, title, message, example };
  });
  return { checks, findings };
}

/** The same, as if the program had passed the tests that were ruled on. */
function passing(ruled: ReadonlySet<string>, { checks: all, findings }: Verdicts): Verdicts {
  const checks = [
    ...all.filter(({ id }) => !ruled.has(id)),
    ...[...ruled].map((id): CheckOutcome => ({ id, verdict: "passed" })),
  ];
  const badCases = new Set(all.flatMap(({ id, example }) => (ruled.has(id) && example?.case) || []));
  return {
    checks,
    findings: findings.flatMap((finding) => {
      const showing = checks.filter((check) => showsIn(check, finding.id));
      if (showing.length === 0 && all.some((check) => showsIn(check, finding.id))) return [];
      const isFromBadCase = finding.example !== undefined && badCases.has(finding.example.case);
      return isFromBadCase ? { ...finding, example: showing.find((check) => check.example)?.example } : finding;
    }),
  };
}

/** A result with some tests dropped or credited, and its mend accepted or refused. The items that a person marks stay as they are. */
export function rescored(
  result: SubmissionResult,
  scoring: Scoring,
  rulings: Ruling[],
  accepted?: boolean,
): SubmissionResult {
  const { mend, verdicts, problem } = result;
  const ruled = new Set(rulings.map(({ check }) => check));
  const dropped = new Set(rulings.flatMap(({ check, action }) => (action === "drop" ? check : [])));
  const rubric = scoring.rubric.map((item) => ({ ...item, checks: item.checks.filter(({ id }) => !dropped.has(id)) }));
  const handedIn = passing(ruled, verdicts?.handedIn ?? verdictsOf(result, scoring));
  const plain = scoreBy({ ...scoring, rubric }, handedIn);
  const failures = plain.checks.filter(({ verdict }) => verdict !== "passed");
  // A slip that only a bad test showed is none.
  const scored: Scored & Pick<SubmissionResult, "mend"> =
    mend && verdicts && failures.length > 0
      ? scoreMend(
          { ...scoring, rubric },
          { slips: mend.slips, handedIn, mended: passing(ruled, verdicts.mended) },
          accepted,
        )
      : { ...plain, ...(mend && { mend: undefined }) };
  const unanswered = failures.length > 0 ? result.unanswered : undefined;
  const isUnbuilt = problem !== undefined && !isMended(scored);
  const automatic = [doesNotBuild, ...lostItsWay(result.unanswered), ...reviewOf(result, scoring)];
  const doubt = result.held === undefined && !isMended(scored) ? verdicts?.heldUnlessMended : undefined;
  const review = [
    ...lostItsWay(unanswered),
    ...(doubt ? [doubt] : []),
    ...(isUnbuilt ? [doesNotBuild] : reviewOf(scored, scoring)),
    ...(failures.some(({ waitsFor = "" }) => ruled.has(waitsFor)) ? [waitedWords] : []),
    ...result.review.filter((reason) => !automatic.includes(reason)),
  ];
  return {
    ...result,
    ...scored,
    status: isUnbuilt ? "build-failed" : "graded",
    items: [...scored.items, ...result.items.filter(({ manual }) => manual)],
    hints: failures.length > 0 ? result.hints : [],
    unanswered,
    ...(doubt && { held: doubt }),
    review,
  };
}
