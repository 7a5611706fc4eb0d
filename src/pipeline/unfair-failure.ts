import type { Rubric } from "../model/assignment.js";
import { checksOf, isRemark } from "../model/checks.js";
import { GraderFault, Ungradable } from "../model/errors.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Project } from "../model/project.js";
import type { Runner } from "../run/runner.js";
import type { Sandbox } from "../sandbox/sandbox.js";

/** A failure that may be due to how we ran the program is not the student's to pay for. */
export function rejectUnfairFailure(
  evaluation: Evaluation,
  rubric: Rubric,
  project: Project,
  { runner, sandbox }: { runner: Runner; sandbox: Sandbox },
): void {
  const onRuns = new Set(checksOf(rubric).flatMap((check) => (check.source || isRemark(check) ? [] : check.id)));
  const checks = evaluation.checks.filter(({ id }) => onRuns.has(id));
  if (checks.every(({ verdict }) => verdict === "passed")) return;
  if (runner.wasShortOfDisk)
    throw new GraderFault("the temporary disk was nearly full while it ran. Free some space, and grade again");
  // A program that works once it is mended has met no obstacle.
  if (evaluation.mend) return;
  const isHelpless =
    checks.some(({ verdict }) => verdict === "crashed") || !checks.some(({ verdict }) => verdict === "passed");
  const obstacle = project.sources.find(({ outline }) => outline.obstacle)?.outline.obstacle;
  if (isHelpless && obstacle) throw new Ungradable(obstacle);
  const ours = isHelpless && sandbox.obstacleIn?.(project.sources.map(({ text }) => text).join("\n"));
  if (ours) throw new GraderFault(ours);
}
