import type { Assessment } from "../model/assessment.js";
import type { Rubric } from "../model/assignment.js";
import { checksOf } from "../model/checks.js";
import type { Hint } from "../model/evaluation.js";
import { hashOf } from "../model/hash.js";
import { handedIn, ownSources, type Project } from "../model/project.js";
import type { SubmissionResult } from "../model/results.js";
import type { Student } from "../model/submission.js";
import { withCells } from "./cells.js";
import { withEmptyFileNamed } from "./empty-file.js";
import { isMended, scoreMend } from "./mend.js";
import { outcomesOf } from "./rescore.js";
import { doesNotBuild, lostItsWay, reviewOf } from "./review.js";
import { maxScoreOf, type Scored, scoreBy, scoreEvaluation, scoringOf } from "./rubric.js";

/** Whose work it is, and what it was found to hold. */
export interface Submission {
  id: string;
  student: Student;
  fingerprint: string;
  /** Absent if no program was found in it. */
  project?: Project;
}

type Outcome = Omit<
  SubmissionResult,
  "id" | "status" | "maxScore" | "language" | "student" | "sources" | "fingerprint"
>;

const nothingRun = { checks: [], findings: [] };
const cutShort = "The time budget ran out before every check was done, so this score is partial.";

/** Programs that stop for the same reason belong together, whatever names and lines the message has. */
function signatureOf(reason: string): string {
  return hashOf([reason.replace(/‘[^’]*\w[^’]*’|'\w+'|"\w+"|\d+/g, "")]).slice(0, 12);
}

/** A program that fails no test can still lose points, to remarks that have a cost. */
function signatureOfRemarks({ findings }: Scored): string | undefined {
  const charged = findings.filter(({ cost }) => cost > 0).map(({ id }) => id);
  return charged.length > 0 ? hashOf(charged.sort()) : undefined;
}

function withFix(hint: Hint): Hint {
  return hint.edit ? { ...hint, message: `${hint.message} One change that helps: ${hint.edit}` } : hint;
}

function outcomeOf(assessment: Assessment, rubric: Rubric): Outcome {
  if (assessment.status === "not-graded") {
    const { reason, graderFault, missingLibrary } = assessment;
    const all = graderFault ? scoreEvaluation(rubric, nothingRun).checks : [];
    const checks = all.map((check) => ({ ...check, verdict: "grader-error" as const, cost: 0 }));
    const empty = { score: null, finalScore: null, items: [], findings: [], notes: [] };
    return { ...empty, reason, graderFault, missingLibrary, checks, review: [reason], signature: signatureOf(reason) };
  }
  const handedIn = assessment.status === "graded" ? assessment.evaluation : nothingRun;
  const {
    hints = [],
    mend,
    notes = [],
  } = (assessment.status === "graded" ? assessment.evaluation : assessment.search) ?? {};
  const verdicts = mend && {
    handedIn: { checks: handedIn.checks, findings: handedIn.findings },
    mended: mend.evaluation,
  };
  const scoring = scoringOf(rubric);
  const scored: Scored & Pick<Outcome, "mend"> =
    mend && verdicts ? scoreMend(scoring, { ...verdicts, slips: mend.slips }) : scoreBy(scoring, handedIn);
  const common = {
    ...scored,
    ...(verdicts && { verdicts }),
    finalScore: scored.score,
    sandbox: assessment.sandbox,
    hints: rubric.showsFixes ? hints.map(withFix) : hints,
  };
  if (assessment.status === "build-failed") {
    return {
      ...common,
      reason: assessment.reason,
      problem: assessment.problem,
      signature: signatureOf(assessment.problem?.message ?? ""),
      review: isMended(scored) ? reviewOf(scored, scoring) : [doesNotBuild],
      notes,
    };
  }
  const { partial, signature, unanswered, heldUnlessMended, rewording } = assessment.evaluation;
  const held = assessment.evaluation.held ?? (isMended(scored) ? undefined : heldUnlessMended);
  const doubts = [held, rubric.costs?.wording === undefined ? undefined : rewording].flatMap((doubt) => doubt ?? []);
  const warning = partial ? [cutShort] : [];
  return {
    ...common,
    signature: signature ?? signatureOfRemarks(scored),
    unanswered,
    held,
    review: [...lostItsWay(unanswered), ...doubts, ...warning, ...reviewOf(scored, scoring)],
    outcomes: outcomesOf(assessment.evaluation),
    ...(verdicts && heldUnlessMended && { verdicts: { ...verdicts, heldUnlessMended } }),
    notes: [...warning, ...notes],
  };
}

/** Puts points on an assessment. */
export function score(submission: Submission, given: Assessment, rubric: Rubric): SubmissionResult {
  const { id, student, fingerprint, project } = submission;
  const assessment = withEmptyFileNamed(
    given,
    project,
    checksOf(rubric).map((check) => check.id),
  );
  const { review, notes, ...outcome } = outcomeOf(assessment, rubric);
  const doubts = project?.leftOut.length ? ["it ran without some of its files, which are past the size limit"] : [];
  const sources = project ? ownSources(project) : [];
  const result: SubmissionResult = {
    id,
    status: isMended(outcome) ? "graded" : assessment.status,
    maxScore: maxScoreOf(rubric),
    hints: [],
    ...outcome,
    review: review.length > 0 ? [...review, ...doubts] : [],
    notes: [...notes, ...(project?.notes ?? [])],
    language: project?.language,
    student,
    sources: sources.map(handedIn),
    fingerprint,
  };
  return withCells(result, sources);
}
