import type { LatePolicy, SubmissionResult } from "../model/results.js";
import { toHundredths, toPoints } from "./points.js";

const minute = 60_000;
const day = 24 * 60 * minute;
const zoneOf = (time: string): string => /(Z|[+-]\d\d:\d\d)$/.exec(time)?.[0] ?? "";

/** A time with no zone is read in the due date's zone, and a due date with none in this machine's. */
function instantOf(time: string, due: string): number {
  const iso = time.replace(" ", "T").replace(" ", "");
  return Date.parse(zoneOf(iso) ? iso : iso + zoneOf(due));
}

function daysLate({ id, student }: SubmissionResult, policy: LatePolicy): number {
  const ids = [id, ...(student.members ?? []).map((member) => member.id)];
  const extension = Object.entries(policy.extensions).find(([owner]) => ids.includes(owner))?.[1];
  const due = extension ?? policy.due;
  // A late mark says nothing of how late, so it counts as one day, and any extension lifts it.
  if (!student.submittedAt || !due) return student.late && !extension ? 1 : 0;
  const zoned = policy.due ?? due;
  const overdue = instantOf(student.submittedAt, zoned) - instantOf(due, zoned) - policy.graceMinutes * minute;
  // Work that is due at 23:59 is on time for all of that minute.
  return Math.ceil(Math.max(0, overdue - (/:\d\d:\d\d/.test(due.slice(10, 19)) ? 0 : minute - 1)) / day);
}

export function withLatePenalty(result: SubmissionResult, policy: LatePolicy | undefined): SubmissionResult {
  const { late, ...onTime } = result;
  const isLastWord = result.overrides?.some(({ item }) => item === "total");
  const days = policy && !isLastWord ? daysLate(result, policy) : 0;
  if (!policy || days === 0 || result.score === null) return { ...onTime, finalScore: result.score };
  const percent = Math.min(policy.maxPercent, days * policy.percentPerDay);
  const penalty = Math.min(toHundredths(result.score), Math.round(result.maxScore * percent));
  const when = result.student.submittedAt && policy.due ? `${days} day${days === 1 ? "" : "s"} late` : "marked late";
  return {
    ...onTime,
    late: { penalty: toPoints(penalty), reason: `${when}, ${percent}% of the maximum` },
    finalScore: toPoints(toHundredths(result.score) - penalty),
  };
}
