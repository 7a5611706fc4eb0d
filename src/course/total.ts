// Goes through a course's assignments in the order of their due dates. Only one of them is in memory at a time.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { decide } from "../6-class/decide.js";
import { dueInstantOf } from "../6-class/late.js";
import { openReview } from "../6-class/settled.js";
import { scoredIdsOf } from "../6-class/teams.js";
import { readDecidedFor } from "../7-publish/decision-files.js";
import { followUpLinesOf } from "../7-publish/formats/follow-ups.js";
import { scaled } from "../7-publish/formats/gradebook/fill.js";
import { changeLines } from "../7-publish/formats/text/class-summary.js";
import { isOutputFolder, OutputFolder, resultsFile } from "../7-publish/output-folder.js";
import { reportsBehind } from "../7-publish/reports.js";
import { readDueDate, readResults } from "../7-publish/results-file.js";
import type { Allowance, Results } from "../model/results.js";
import { counted } from "../model/words.js";
import { AuthorFinder, type Authors } from "./authors.js";
import type { Course, CourseAssignment } from "./course-file.js";
import { excusedIn, unusedExcuses } from "./gradebook.js";
import type { Enrolled } from "./roster.js";
import { percentOf, scorerFor } from "./scores.js";
import type { Score, Term, TermAssignment } from "./term.js";

export interface Totalled {
  term: Term;
  /** The scores that slip days, extensions or new decisions have just changed. */
  changes: string[];
  warnings: string[];
}

/** One that has no due date stays after the one that is listed before it. */
async function byDueDate(assignments: CourseAssignment[]): Promise<CourseAssignment[]> {
  const dated: { assignment: CourseAssignment; due: number }[] = [];
  for (const assignment of assignments) {
    const due = dueInstantOf(await readDueDate(join(assignment.out, resultsFile)));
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

class Totaller {
  private readonly finder: AuthorFinder;
  private readonly slipDays: Map<Enrolled, number>;
  private readonly scores: Map<Enrolled, Score[]>;
  private readonly assignments: TermAssignment[] = [];
  private readonly columns: (number | undefined)[] = [];
  private readonly changes: string[] = [];
  private readonly warnings: string[] = [];

  constructor(private readonly course: Course) {
    this.finder = new AuthorFinder(course.roster, course.aliases);
    this.slipDays = new Map(course.slipDays);
    this.scores = new Map(course.roster.students.map((student) => [student, []]));
  }

  /** The assignment's own reports and exports must agree with the total, so its folder gets what the course allows. */
  async add(assignment: CourseAssignment, folder?: OutputFolder): Promise<void> {
    const { name, out, weight } = assignment;
    const stored = await readResults(join(out, resultsFile));
    const authors = this.finder.authorsOf(stored);
    const excused = this.excusedFrom(assignment, stored);
    const allowances = this.allowancesOf(assignment, authors, excused);
    const { results, warnings } = decide({ ...stored, allowances }, await readDecidedFor(out, stored), stored);
    if (!isDeepStrictEqual(allowances, stored.allowances) || reportsBehind(results, stored)?.size !== 0)
      await folder?.update(results, stored);

    const scoreOf = scorerFor(results, authors, excused);
    for (const [student, scores] of this.scores) {
      const [score, left] = [scoreOf(student), this.slipDays.get(student) ?? 0];
      const slipDaysSpent = Math.min(left, score.slipDaysSpent);
      if (slipDaysSpent > 0) this.slipDays.set(student, left - slipDaysSpent);
      scores.push({ ...score, slipDaysSpent });
    }
    const percents = new Map(
      results.submissions.flatMap((each) => scoredIdsOf(each).map((id) => [id, percentOf(each)])),
    );
    const strangers = authors.strangers.map(({ id, name }) => ({ id, name, percent: percents.get(id) ?? null }));
    // The copy lets go of the file's text.
    this.assignments.push(
      structuredClone({ name, title: results.title, out, weight, strangers, followUps: followUpLinesOf(results) }),
    );
    const unseen = results.submissions.filter((each) => percentOf(each) !== null && openReview(each).length > 0).length;
    const toReview = unseen > 0 ? [`The review list still has ${counted(unseen, "score")}, counted as graded.`] : [];
    this.changes.push(...changeLines(results, stored).map((line) => `${name}, ${line}`));
    this.warnings.push(...[...warnings, ...toReview].map((warning) => `${name}: ${warning}`));
  }

  finish(): Totalled {
    const { assignments, changes, course } = this;
    const students = [...this.scores].map(([student, scores]) => ({
      student,
      scores,
      total: totalOf(scores, assignments),
      slipDaysLeft: this.slipDays.get(student) ?? 0,
    }));
    const unused = unusedExcuses(course.roster, this.columns).map(
      (heading) =>
        `The roster excuses someone from "${heading}", which was not used. If that is an assignment of the course, give it this column.`,
    );
    const term = { title: course.title, hasSlipDays: course.slipDays.size > 0, assignments, students };
    return { term, changes, warnings: [...this.warnings, ...unused] };
  }

  private excusedFrom({ name, column, granted }: CourseAssignment, results: Results): Set<Enrolled> {
    const inRoster = excusedIn(this.course.roster, [column ?? "", name], results);
    this.columns.push(inRoster.column);
    return new Set([
      ...inRoster.students,
      ...(results.canvas?.excused ?? []).flatMap((id) => this.finder.withId(id, "canvas")),
      ...[...granted].flatMap(([student, { excused }]) => (excused ? student : [])),
    ]);
  }

  private allowancesOf(
    { granted }: CourseAssignment,
    authors: Authors,
    excused: Set<Enrolled>,
  ): Allowance[] | undefined {
    if (this.slipDays.size + granted.size + excused.size === 0) return undefined;
    const own = [...authors.byId].flatMap(([id, students]) =>
      students.map((student) => {
        const slipDays = this.slipDays.get(student);
        const counts = excused.has(student) ? { excused: true } : slipDays !== undefined && { slipDays };
        return { id, ...granted.get(student), ...counts };
      }),
    );
    return [...own, ...authors.strangers.map(({ id }) => ({ id }))];
  }
}

export async function totalCourse(course: Course, onNotice: (message: string) => void): Promise<Totalled> {
  const totaller = new Totaller(course);
  for (const assignment of await byDueDate(course.assignments)) {
    const { out } = assignment;
    const onWait = (): void => onNotice(`Another run is using ${out}; waiting for it to end.`);
    const folder = isOutputFolder(out) ? await OutputFolder.open(out, onWait) : undefined;
    await totaller.add(assignment, folder).finally(() => folder?.close());
  }
  return totaller.finish();
}
