import { otherLanguage } from "../4-explain/other-language.js";
import { readsNothing } from "../4-explain/output/symptoms/reads-nothing.js";
import type { Assessment } from "../model/assessment.js";
import type { Rubric } from "../model/assignment.js";
import { checksOf } from "../model/checks.js";
import { ownSources, type Project } from "../model/project.js";
import type { SubmissionResult } from "../model/results.js";
import type { Student } from "../model/submission.js";
import { maxScoreOf, type Scored, scoreEvaluation } from "./rubric.js";

/** Whose work it is, and what it was found to hold. */
export interface Submission {
  id: string;
  student: Student;
  fingerprint: string;
  /** Absent if no program was found in it. */
  project?: Project;
  hasEarlierAttempts?: boolean;
}

type Outcome = Omit<
  SubmissionResult,
  "id" | "status" | "maxScore" | "language" | "student" | "sources" | "fingerprint"
>;

const nothingRun = { checks: [], findings: [] };
const cutShort = "The time budget ran out before every check was done, so this score is partial.";

function reviewOf({ checks, findings }: Scored, rubric: Rubric): string[] {
  const fromSource = new Set(checksOf(rubric).flatMap(({ id, source }) => (source ? id : [])));
  // A style fault says what it is and where, which leaves a person nothing to find out.
  const unexplained = checks.filter(
    ({ id, cost, explainedBy, verdict }) => cost > 0 && !explainedBy && (verdict === "skipped" || !fromSource.has(id)),
  );
  const items = [...new Set(unexplained.map(({ item }) => item))];
  return [
    ...(items.length > 0 ? [`no finding explains the points lost in ${items.join(", ")}`] : []),
    ...(findings.some(({ id }) => id === readsNothing.id)
      ? ["it read no input, so check that the right file was started"]
      : []),
    ...(findings.some(({ id }) => id === otherLanguage) ? ["it is not in the handout's language"] : []),
  ];
}

function outcomeOf(assessment: Assessment, rubric: Rubric): Outcome {
  if (assessment.status === "not-graded") {
    const { reason, graderFault, missingLibrary } = assessment;
    const all = graderFault ? scoreEvaluation(rubric, nothingRun).checks : [];
    const checks = all.map((check) => ({ ...check, verdict: "grader-error" as const, cost: 0 }));
    const empty = { score: null, finalScore: null, items: [], findings: [], notes: [] };
    return { ...empty, reason, graderFault, missingLibrary, checks, review: [reason] };
  }
  const scored = scoreEvaluation(rubric, assessment.status === "graded" ? assessment.evaluation : nothingRun);
  const common = { ...scored, finalScore: scored.score, sandbox: assessment.sandbox };
  if (assessment.status === "build-failed") {
    return {
      ...common,
      reason: assessment.reason,
      problem: assessment.problem,
      review: ["it does not build"],
      notes: [],
    };
  }
  const { partial, signature, notes, unanswered, hints = [] } = assessment.evaluation;
  const warning = partial ? [cutShort] : [];
  const lost =
    unanswered === undefined
      ? []
      : [`we did not know what to type ${unanswered ? `at "${unanswered}"` : "where it waits with no prompt"}`];
  return {
    ...common,
    hints,
    signature,
    unanswered,
    review: [...lost, ...warning, ...reviewOf(scored, rubric)],
    notes: [...warning, ...notes],
  };
}

/** Puts points on an assessment. */
export function score(submission: Submission, assessment: Assessment, rubric: Rubric): SubmissionResult {
  const { id, student, fingerprint, project, hasEarlierAttempts } = submission;
  const { review, notes, ...outcome } = outcomeOf(assessment, rubric);
  const doubts = [
    // Some students upload a second file, or a comment, and mean it to go with the first.
    ...(hasEarlierAttempts ? ["the download also holds an earlier attempt, which was not graded"] : []),
    ...(project?.leftOut.length ? ["it ran without some of its files, which are past the size limit"] : []),
  ];
  return {
    id,
    status: assessment.status,
    maxScore: maxScoreOf(rubric),
    hints: [],
    ...outcome,
    review: review.length > 0 ? [...review, ...doubts] : [],
    notes: [...notes, ...(project?.notes ?? [])],
    language: project?.language,
    student,
    sources: (project ? ownSources(project) : []).map(({ handedInAs, text }) => ({ path: handedInAs, text })),
    fingerprint,
  };
}
