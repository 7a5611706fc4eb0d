import { totalItem } from "../model/decision.js";
import { toHundredths, toPoints } from "../model/points.js";
import type { LatePolicy, SubmissionResult } from "../model/results.js";
import type { Student } from "../model/submission.js";
import { day, instantsAt, minute, type Zone, zoneNamed } from "../model/zones.js";
import { decisionsOf } from "./apply.js";

const offsetIn = (time: string): string => /(Z|[+-]\d\d:\d\d)$/.exec(time)?.[0] ?? "";
const isoOf = (time: string): string => time.replace(" ", "T").replace(" ", "");
const fixedZone =
  (offset: string): Zone =>
  () =>
    -Date.parse(`1970-01-01T00:00${offset}`);
const machineZone: Zone = (instant) => -new Date(instant).getTimezoneOffset() * minute;

function instantsOf(time: string, zone: Zone): number[] {
  return offsetIn(time) ? [Date.parse(isoOf(time))] : instantsAt(Date.parse(`${isoOf(time)}Z`), zone);
}

/** Where a clock change leaves a time in doubt, the student gets the benefit. */
function daysBetween(due: string, submittedAt: string, policy: LatePolicy): number {
  const named = policy.zone === undefined ? undefined : zoneNamed(policy.zone);
  const offset = offsetIn(policy.due ?? due);
  const zone = named ?? (offset ? fixedZone(offset) : machineZone);
  // Work that is due at 23:59 is on time for all of that minute.
  const allowance = policy.graceMinutes * minute + (/:\d\d:\d\d/.test(due.slice(10, 19)) ? 0 : minute - 1);
  const handedIn = Math.min(...instantsOf(submittedAt, zone)) - allowance;
  const deadline = Math.max(...instantsOf(due, zone));
  const days = Math.ceil(Math.max(0, handedIn - deadline) / day);
  if (!named || days === 0) return days;
  // A calendar day may have 23 or 25 hours, so that count may be off by one.
  const reading = offsetIn(due) ? deadline + named(deadline) : Date.parse(`${isoOf(due)}Z`);
  const isWithin = (count: number): boolean => handedIn <= Math.max(...instantsAt(reading + count * day, named));
  return [Math.max(1, days - 1), days].find(isWithin) ?? days + 1;
}

/** A team's submission answers to each of its members too. */
function answersTo({ id, student }: SubmissionResult, owner: string): boolean {
  const { members = [] } = student;
  return id === owner || members.some((each) => each.id === owner || each.email?.toLowerCase() === owner.toLowerCase());
}

function isTimed({ submittedAt, dueAt }: Student, policy: LatePolicy): boolean {
  return Boolean(submittedAt && (policy.due ?? dueAt));
}

/** The most lenient of the dates that a submission has counts, so an extension never makes it later. */
function daysLate(result: SubmissionResult, policy: LatePolicy): number {
  const { submittedAt, dueAt, hasExtension, late } = result.student;
  const due = policy.due ?? dueAt;
  const extensions = Object.entries(policy.extensions).flatMap(([owner, date]) =>
    answersTo(result, owner) ? date : [],
  );
  // A late mark says nothing of how late, so it counts as one day, and any extension lifts it.
  if (!submittedAt) return late && extensions.length === 0 ? 1 : 0;
  const daysAfter = (date: string): number => daysBetween(date, submittedAt, { ...policy, due });
  const granted = [...extensions, ...(hasExtension && dueAt ? [dueAt] : [])];
  return Math.min(due ? daysAfter(due) : Number(late ?? false), ...granted.map(daysAfter));
}

/** What would keep a policy from doing what the instructor expects. */
export function lateWarnings(submissions: SubmissionResult[], policy: LatePolicy | undefined): string[] {
  if (!policy) return [];
  const strangers = Object.keys(policy.extensions).filter((id) => !submissions.some((each) => answersTo(each, id)));
  const untimed = submissions.filter(({ student }) => !isTimed(student, policy) && student.late === undefined);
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
  const when = isTimed(result.student, policy) ? `${days} day${days === 1 ? "" : "s"} late` : "marked late";
  return {
    ...onTime,
    late: { penalty: toPoints(penalty), reason: `${when}, ${percent}% of the maximum` },
    finalScore: toPoints(toHundredths(result.score) - penalty),
  };
}
