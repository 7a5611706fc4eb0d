// Goes through a course's assignments in the order of their due dates. Only one of them is in memory at a time.
import { join } from "node:path";
import { dueInstantOf } from "../6-class/late.js";
import { scaled } from "../7-publish/formats/gradebook/fill.js";
import { isOutputFolder, OutputFolder, resultsFile } from "../7-publish/output-folder.js";
import { readDueDate } from "../7-publish/results-file.js";
import { type Stamps, stampsIn } from "../7-publish/stamps.js";
import { hashOf } from "../model/hash.js";
import { buildId } from "../model/installation.js";
import { AuthorFinder } from "./authors.js";
import type { Course, CourseAssignment } from "./course-file.js";
import { unusedExcuses } from "./gradebook.js";
import { type Tally, type Turn, tallyOf } from "./tally.js";
import type { Score, Term, TermAssignment } from "./term.js";

export interface Totalled extends Pick<Tally, "changes" | "warnings"> {
  term: Term;
}

/** Past so many reports, it takes too long to rewrite them all at once for the sake of one sentence. */
const mostRewritten = 3000;

/** One that has no due date stays after the one that is listed before it. */
async function byDueDate({ assignments, slipDays }: Course): Promise<CourseAssignment[]> {
  const dated: { assignment: CourseAssignment; due: number }[] = [];
  for (const assignment of assignments) {
    const due = dueInstantOf(await readDueDate(join(assignment.out, resultsFile), slipDays.size > 0));
    dated.push({ assignment, due: due ?? dated.at(-1)?.due ?? 0 });
  }
  return dated.sort((a, b) => a.due - b.due).map(({ assignment }) => assignment);
}

function totalOf(scores: Score[], assignments: TermAssignment[]): number | null {
  const parts = scores
    .map(({ state, percent }, at) => ({ state, percent, weight: assignments[at]?.weight ?? 0 }))
    .filter(({ state, weight }) => state !== "excused" && weight > 0);
  if (parts.length === 0 || parts.some(({ percent }) => percent === null)) return null;
  const weights = parts.reduce((sum, { weight }) => sum + weight, 0);
  const total = parts.reduce((sum, { percent, weight }) => sum + (percent ?? 0) * weight, 0) / weights;
  // Weights such as 0.1 must not leave full marks a hair short.
  return scaled(Number(total.toFixed(8)), 100, 100);
}

/** All that a tally is made from. */
function keyOf(
  { name, out, column, groups, given, granted }: CourseAssignment,
  { course, slipDays }: Turn,
  stamps: Stamps,
): string {
  const own = course.roster.students.map((student) => [
    granted.get(student),
    given.get(student),
    slipDays.get(student),
  ]);
  const aliases = [...course.aliases].map(([alias, students]) => [alias, students.map(({ id }) => id)]);
  const roster = course.roster.table.all.map(({ raw }) => raw).join("");
  return hashOf([buildId(), roster, JSON.stringify([name, out, column, groups, own, aliases, stamps, process.env.TZ])]);
}

/** Most weeks, only one assignment has changed. The folders of the others remember their tallies. */
async function rememberedTally(assignment: CourseAssignment, turn: Turn, onWait: () => void): Promise<Tally> {
  if (!isOutputFolder(assignment.out)) return tallyOf(assignment, turn);
  const folder = await OutputFolder.open(assignment.out, onWait);
  try {
    const before = stampsIn(assignment.out);
    const known = folder.cache.getLast<Tally>("term", keyOf(assignment, turn, before));
    if (known) return known;
    const tally = await tallyOf(assignment, turn, folder);
    // The results may just have been rewritten. What a marker has decided meanwhile is not in the tally.
    const stamps = { ...before, [resultsFile]: stampsIn(assignment.out)[resultsFile] };
    folder.cache.putLast("term", keyOf(assignment, turn, stamps), { ...tally, changes: [] });
    return tally;
  } finally {
    await folder.close();
  }
}

export async function totalCourse(course: Course, onNotice: (message: string) => void): Promise<Totalled> {
  const { title, roster, aliases } = course;
  const [finder, slipDays] = [new AuthorFinder(roster, aliases), new Map(course.slipDays)];
  const ordered = await byDueDate(course);
  const isLarge = ordered.length * roster.students.length > mostRewritten;
  const tallies: (Tally & TermAssignment)[] = [];
  for (const assignment of ordered) {
    const { name, out, weight } = assignment;
    const turn = { course, finder, slipDays, sparesReports: isLarge && assignment !== ordered.at(-1) };
    const onWait = (): void => onNotice(`Another run is using ${out}; waiting for it to end.`);
    const tally = await rememberedTally(assignment, turn, onWait);
    for (const [at, student] of roster.students.entries()) {
      const [score, left] = [tally.scores[at], slipDays.get(student) ?? 0];
      if (!score?.slipDaysSpent) continue;
      // A member of a team may have fewer than the team has used.
      score.slipDaysSpent = Math.min(left, score.slipDaysSpent);
      slipDays.set(student, left - score.slipDaysSpent);
    }
    tallies.push({ ...tally, name, out, weight });
  }
  const students = roster.students.map((student, at) => {
    const scores = tallies.flatMap((tally) => tally.scores[at] ?? []);
    return { student, scores, total: totalOf(scores, tallies), slipDaysLeft: slipDays.get(student) ?? 0 };
  });
  const unused = unusedExcuses(
    roster,
    tallies.map(({ column }) => column),
  ).map(
    (heading) =>
      `The roster excuses someone from "${heading}", which was not used. If that is an assignment of the course, give it this column.`,
  );
  return {
    term: { title, hasSlipDays: slipDays.size > 0, assignments: tallies, students },
    changes: tallies.flatMap(({ name, changes }) => changes.map((line) => `${name}, ${line}`)),
    warnings: [...tallies.flatMap(({ name, warnings }) => warnings.map((line) => `${name}: ${line}`)), ...unused],
  };
}
