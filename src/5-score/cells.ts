// Says of each place in a result where it lies in its notebook, so that no report has to look that up.
import { shipped } from "../languages/index.js";
import { cellAt } from "../model/cells.js";
import type { Example } from "../model/evaluation.js";
import { handedIn, type Source } from "../model/project.js";
import type { SubmissionResult } from "../model/results.js";
import type { Problem } from "../model/transcript.js";

export function withCells(result: SubmissionResult, sources: Source[]): SubmissionResult {
  const notebooks = new Map(
    sources.filter(({ original }) => original?.cells).map((each) => [handedIn(each).path, each]),
  );
  if (notebooks.size === 0) return result;
  const reworded = (text: string, file = ""): string => {
    const source = notebooks.get(file);
    return (source && shipped(source)?.notebooks?.reword(text, source)) ?? text;
  };
  const placed = <T extends Problem>(place: T): T => ({
    ...place,
    message: reworded(place.message, place.file),
    cell: cellAt(notebooks.get(place.file ?? "")?.original?.cells, place.line ?? 0),
  });
  const within = <T extends { detail?: Problem; example?: Example }>(each: T): T => ({
    ...each,
    ...(each.detail && { detail: placed(each.detail) }),
    ...(each.example?.problem && { example: { ...each.example, problem: placed(each.example.problem) } }),
  });
  const { problem, reason, hints, findings, checks } = result;
  return {
    ...result,
    problem: problem && placed(problem),
    reason: reason && reworded(reason, problem?.file),
    hints: hints?.map(placed),
    findings: findings.map(within),
    checks: checks.map(within),
  };
}
