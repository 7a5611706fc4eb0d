import { totalItem } from "../model/decision.js";
import { toHundredths, toPoints } from "../model/points.js";
import type { LatePolicy, Results, SubmissionResult } from "../model/results.js";
import type { Student } from "../model/submission.js";
import { counted } from "../model/words.js";
import { day, instantsAt, minute, type Zone, zoneNamed } from "../model/zones.js";
import { type Allowances, type Leeway, noLeeway } from "./allowances.js";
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

/** When an assignment is due for the class, if anything says. */
export function dueInstantOf({ latePolicy, canvas }: Pick<Results, "latePolicy" | "canvas">): number | undefined {
  const due = latePolicy?.due ?? canvas?.due;
  const zone = latePolicy?.zone === undefined ? machineZone : zoneNamed(latePolicy.zone);
  return due === undefined ? undefined : Math.max(...instantsOf(due, zone));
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
function daysLate(result: SubmissionResult, policy: LatePolicy, { until, extraDays }: Leeway): number {
  const { submittedAt, dueAt, hasExtension, late } = result.student;
  const due = policy.due ?? dueAt;
  const own = Object.entries(policy.extensions).flatMap(([owner, date]) => (answersTo(result, owner) ? date : []));
  const extensions = [...own, ...until];
  // A late mark says nothing of how late, so it counts as one day, and any extension lifts it.
  if (!submittedAt) return late && extensions.length + extraDays === 0 ? 1 : 0;
  const daysAfter = (date: string): number => daysBetween(date, submittedAt, { ...policy, due });
  const granted = [...extensions, ...(hasExtension && dueAt ? [dueAt] : [])];
  const afterDue = due ? daysAfter(due) : Number(late ?? false);
  return Math.min(Math.max(0, afterDue - extraDays), ...granted.map(daysAfter));
}

/** What would keep a policy from doing what the instructor expects. */
export function lateWarnings(
  submissions: SubmissionResult[],
  policy: LatePolicy | undefined,
  allowances: Allowances,
): string[] {
  if (!policy) return [];
  const strangers = Object.keys(policy.extensions).filter((id) => !submissions.some((each) => answersTo(each, id)));
  const untimed = submissions.filter(({ student }) => !isTimed(student, policy) && student.late === undefined);
  const lifted = submissions.filter(
    (each) => each.student.late && !each.student.submittedAt && daysLate(each, policy, allowances.leewayOf(each)) === 0,
  );
  return [
    ...lifted.map(
      ({ id }) =>
        `${id} is marked late and has an extension. The download has no times, so no penalty was taken; check when it came in.`,
    ),
    ...strangers.map((id) => `There is an extension for ${id}, but no student with exactly that id.`),
    ...(untimed.length > 0
      ? [
          `The late policy was not applied to ${untimed.length} of the submissions: it needs a time and a due date, or a late mark.`,
        ]
      : []),
  ];
}

/** A total that a person set is before lateness, unless they said otherwise. */
function allowsForLateness(result: SubmissionResult): boolean {
  const total = decisionsOf(result).find(({ item, points }) => item === totalItem && points !== undefined);
  return Boolean(total?.afterLateness ?? total?.keepsOldMeaning);
}

export function withLatePenalty(
  result: SubmissionResult,
  policy: LatePolicy | undefined,
  leeway: Leeway = noLeeway,
): SubmissionResult {
  const { late, slipDays, ...onTime } = result;
  const days = policy && !allowsForLateness(result) ? daysLate(result, policy, leeway) : 0;
  const percentFor = (count: number): number => Math.min(policy?.maxPercent ?? 0, count * (policy?.percentPerDay ?? 0));
  const usable = Math.min(days, Math.max(0, ...leeway.slipDays));
  // Slip days that would not lessen the penalty are kept.
  const spent = percentFor(days - usable) < percentFor(days) ? usable : 0;
  const [left, otherLeft] = new Set(leeway.slipDays.map((own) => Math.max(0, own - spent)));
  const told = left !== undefined && { slipDays: { spent, ...(otherLeft === undefined && { left }) } };
  if (!policy || days === spent || result.score === null) return { ...onTime, ...told, finalScore: result.score };
  const percent = percentFor(days - spent);
  const penalty = Math.min(toHundredths(result.score), Math.round(result.maxScore * percent));
  const when = isTimed(result.student, policy) ? `${counted(days, "day")} late` : "marked late";
  const less = spent > 0 ? `, ${spent} covered` : "";
  return {
    ...onTime,
    ...told,
    late: { penalty: toPoints(penalty), reason: `${when}${less}, ${percent}% of the maximum` },
    finalScore: toPoints(toHundredths(result.score) - penalty),
  };
}
