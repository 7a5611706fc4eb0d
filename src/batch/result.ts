import type { LoadedAssignment } from "../assignment/load.js";
import { checksOf } from "../model/checks.js";
import { languageNames } from "../model/language.js";
import type { FindingResult, SubmissionResult } from "../model/results.js";
import type { Project, Student } from "../model/submission.js";
import { maxScoreOf, type Scored, scoreEvaluation } from "../score/rubric.js";
import type { Assessment } from "./assessment.js";

export interface Handed {
  id: string;
  student: Student;
  fingerprint: string;
  project?: Project;
  hasEarlierAttempts?: boolean;
}

function otherLanguage({ assignment }: LoadedAssignment, project: Project | undefined): FindingResult[] {
  const { language, languages, rubric } = assignment;
  if (!project || !language || project.language === language || languages?.includes(project.language)) return [];
  const message = `The handout asks for ${languageNames[language]}, and this is ${languageNames[project.language]}. It was graded in the same way, at no cost.`;
  return [{ id: "other-language", item: rubric[0]?.id ?? "", cost: 0, message }];
}

function reviewOf({ checks, findings }: Scored, loaded: LoadedAssignment): string[] {
  const fromSource = new Set(checksOf(loaded.rubric).flatMap(({ id, source }) => (source ? id : [])));
  // A style fault says what it is and where, which leaves a person nothing to find out.
  const unexplained = checks.filter(
    ({ id, cost, explainedBy, verdict }) => cost > 0 && !explainedBy && (verdict === "skipped" || !fromSource.has(id)),
  );
  const items = [...new Set(unexplained.map(({ item }) => item))];
  return [
    ...(items.length > 0 ? [`no finding explains the points lost in ${items.join(", ")}`] : []),
    ...(findings.some(({ id }) => id === "other-language") ? ["it is not in the handout's language"] : []),
  ];
}

/** Puts points on an assessment. */
export function resultOf(handed: Handed, assessment: Assessment, loaded: LoadedAssignment): SubmissionResult {
  const result = automaticResult(handed, assessment, loaded);
  // Some students upload a second file, or a comment, and mean it to go with the first.
  if (handed.hasEarlierAttempts && result.review.length > 0)
    result.review.push("the download also holds an earlier attempt, which was not graded");
  return result;
}

function automaticResult(
  { id, student, fingerprint, project }: Handed,
  assessment: Assessment,
  loaded: LoadedAssignment,
): SubmissionResult {
  const head = { id, status: assessment.status, maxScore: maxScoreOf(loaded.rubric) };
  const sources = project?.sources.map(({ path, text }) => ({ path: project.originalPaths[path] ?? path, text })) ?? [];
  const tail = { notes: project?.notes ?? [], language: project?.language, student, sources, fingerprint };
  if (assessment.status === "not-graded") {
    const { reason, graderFault } = assessment;
    const { checks } = scoreEvaluation(loaded.rubric, { checks: [], mistakes: [] });
    const failed = graderFault ? checks.map((check) => ({ ...check, verdict: "grader-error" as const, cost: 0 })) : [];
    return {
      ...head,
      score: null,
      finalScore: null,
      reason,
      graderFault,
      items: [],
      findings: [],
      checks: failed,
      review: [reason],
      ...tail,
    };
  }
  const evaluation = assessment.status === "graded" ? assessment.evaluation : { checks: [], mistakes: [] };
  const scored = scoreEvaluation(loaded.rubric, evaluation);
  scored.findings.push(...otherLanguage(loaded, project));
  const common = { ...head, ...scored, finalScore: scored.score, sandbox: assessment.sandbox };
  if (assessment.status === "build-failed") {
    return {
      ...common,
      reason: assessment.reason,
      problem: assessment.problem,
      review: ["it does not build"],
      ...tail,
    };
  }
  const cutShort = evaluation.partial
    ? ["The time budget ran out before every check was done, so this score is partial."]
    : [];
  const review = [...cutShort, ...reviewOf(scored, loaded)];
  return { ...common, review, signature: evaluation.signature, ...tail, notes: [...cutShort, ...tail.notes] };
}
