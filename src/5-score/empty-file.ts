// An empty file fails in whatever way its language has, and none of those ways is what its student needs to hear.
import type { Assessment } from "../model/assessment.js";
import type { Evaluation } from "../model/evaluation.js";
import { ownSources, type Project } from "../model/project.js";

export const emptyFile = "empty-file";

function asEmpty({ checks }: Evaluation, message: string): Evaluation {
  return {
    checks: checks.map(({ id, verdict }) =>
      verdict === "passed" ? { id, verdict } : { id, verdict: "wrong-output", explainedBy: emptyFile },
    ),
    findings: [{ id: emptyFile, title: "The file is empty", message }],
    notes: [],
    signature: emptyFile,
  };
}

export function withEmptyFileNamed(assessment: Assessment, project: Project | undefined, checks: string[]): Assessment {
  const sources = project ? ownSources(project) : [];
  if (assessment.status === "not-graded" || sources.length === 0 || sources.some(({ text }) => text.trim() !== ""))
    return assessment;
  const names = sources.map(({ handedInAs }) => handedInAs).join(" and ");
  const message = `There is no code in ${names}. Check that you saved your work, and handed in the right file.`;
  const unbuilt: Evaluation = { checks: checks.map((id) => ({ id, verdict: "skipped" })), findings: [], notes: [] };
  const evaluation = asEmpty(assessment.status === "graded" ? assessment.evaluation : unbuilt, message);
  return { status: "graded", sandbox: assessment.sandbox, evaluation };
}
