// What shows only across assignments.
import { groupBy } from "../model/group-by.js";
import type { Term, TermStudent } from "./term.js";

export interface Recurring {
  title: string;
  /** How many students have it, for each assignment. */
  counts: number[];
  /** Those who have it on more than one. */
  repeaters: TermStudent[];
}

export const behind = { latest: 2, below: 60, drop: 20 } as const;

export const meanOf = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** Those that show on the most assignments come first. */
export function recurringIn({ students, assignments }: Term, kind: "mistakes" | "slips"): Recurring[] {
  const sightings = students.flatMap((student) =>
    student.scores.flatMap((score, at) => score[kind].map((title) => ({ title, student, at }))),
  );
  const spreadOf = ({ counts }: Recurring): number => counts.filter(Boolean).length;
  return [...groupBy(sightings, ({ title }) => title)]
    .map(([title, all]) => ({
      title,
      counts: assignments.map((_, at) => all.filter((each) => each.at === at).length),
      repeaters: [...groupBy(all, ({ student }) => student)].flatMap(([student, own]) =>
        own.length > 1 ? student : [],
      ),
    }))
    .sort((a, b) => spreadOf(b) - spreadOf(a) || meanOf(b.counts) - meanOf(a.counts));
}

/** The lowest first. Open and excused scores say nothing either way. */
export function fallingBehind({ students }: Term): { student: TermStudent; why: string }[] {
  const found = students.flatMap((student) => {
    const known = student.scores.filter(({ percent }) => percent !== null);
    const percents = known.map(({ percent }) => percent ?? 0);
    const [before, latest] = [percents.slice(0, -behind.latest), percents.slice(-behind.latest)];
    const [then, now] = [meanOf(before), meanOf(latest)];
    const missed = known.slice(-behind.latest).filter(({ state }) => state === "missing").length;
    const hasDropped = before.length > 0 && then - now >= behind.drop;
    if (latest.length === 0 || (now >= behind.below && !hasDropped)) return [];
    const why = [
      `Lately ${Math.floor(now)}%`,
      ...(hasDropped ? [`down from ${Math.floor(then)}%`] : []),
      ...(missed > 0 ? [`nothing handed in ${missed > 1 ? "twice" : "once"}`] : []),
    ];
    return { student, why: why.join(", "), now };
  });
  return found.sort((a, b) => a.now - b.now);
}
