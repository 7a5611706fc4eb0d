import { totalItem } from "../model/decision.js";
import { toHundredths, toPoints } from "../model/points.js";
import type { LatePolicy, SubmissionResult } from "../model/results.js";
import { decisionsOf } from "./apply.js";

const minute = 60_000;
const day = 24 * 60 * minute;
const zoneOf = (time: string): string => /(Z|[+-]\d\d:\d\d)$/.exec(time)?.[0] ?? "";

/** A time with no zone is read in the due date's zone, and a due date with none in this machine's. */
function instantOf(time: string, due: string): number {
  const iso = time.replace(" ", "T").replace(" ", "");
  return Date.parse(zoneOf(iso) ? iso : iso + zoneOf(due));
}

/** A group's submission answers to each of its members too. */
export function idsOf({ id, student }: SubmissionResult): string[] {
  return [id, ...(student.members ?? []).map((member) => member.id)];
}

function daysLate(result: SubmissionResult, policy: LatePolicy): number {
  const { student } = result;
  const ids = idsOf(result);
  const extension = Object.entries(policy.extensions).find(([owner]) => ids.includes(owner))?.[1];
  const due = extension ?? policy.due;
  // A late mark says nothing of how late, so it counts as one day, and any extension lifts it.
  if (!student.submittedAt || !due) return student.late && !extension ? 1 : 0;
  const zoned = policy.due ?? due;
  const overdue = instantOf(student.submittedAt, zoned) - instantOf(due, zoned) - policy.graceMinutes * minute;
  // Work that is due at 23:59 is on time for all of that minute.
  return Math.ceil(Math.max(0, overdue - (/:\d\d:\d\d/.test(due.slice(10, 19)) ? 0 : minute - 1)) / day);
}

/** What would keep a policy from doing what the instructor expects. */
export function lateWarnings(submissions: SubmissionResult[], policy: LatePolicy | undefined): string[] {
  if (!policy) return [];
  const ids = new Set(submissions.flatMap(idsOf));
  const strangers = Object.keys(policy.extensions).filter((id) => !ids.has(id));
  const untimed = submissions.filter(
    ({ student }) => !(student.submittedAt && policy.due) && student.late === undefined,
  );
  return [
    ...strangers.map((id) => `There is an extension for ${id}, but no student with exactly that id.`),
    ...(untimed.length > 0
      ? [
          `The late policy was not applied to ${untimed.length} of the submissions: it needs a time and a due date, or a late mark.`,
        ]
      : []),
  ];
}

export function withLatePenalty(result: SubmissionResult, policy: LatePolicy | undefined): SubmissionResult {
  if (!policy && !result.late && result.finalScore === result.score) return result;
  const { late, ...onTime } = result;
  // Only a row for this one student can be taken to have weighed the lateness.
  const isLastWord = decisionsOf(result).some(
    ({ item, points, scope, entry }) => item === totalItem && points !== undefined && scope === "student" && !entry,
  );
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
