// One assignment's part in a course. Its own reports and exports must agree with the total, so its folder gets what the course allows.
import { statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { decide } from "../6-class/decide.js";
import { dueInstantOf } from "../6-class/late.js";
import { openReview } from "../6-class/settled.js";
import { scoredIdsOf } from "../6-class/teams.js";
import { readDecidedFor } from "../7-publish/decision-files.js";
import { followUpLinesOf } from "../7-publish/formats/follow-ups.js";
import { teamKey } from "../7-publish/formats/gradebook/names.js";
import { changeLines } from "../7-publish/formats/text/class-summary.js";
import { type OutputFolder, resultsFile } from "../7-publish/output-folder.js";
import { reportsBehind } from "../7-publish/reports.js";
import { readResults } from "../7-publish/results-file.js";
import { numberIn } from "../files/csv.js";
import { megabyte } from "../model/limits.js";
import type { Allowance, Results } from "../model/results.js";
import { counted } from "../model/words.js";
import { type AuthorFinder, type Authors, withGroupMates } from "./authors.js";
import type { Course, CourseAssignment } from "./course-file.js";
import { excusedIn } from "./gradebook.js";
import type { Enrolled } from "./roster.js";
import { type Besides, percentOf, scorerFor } from "./scores.js";
import type { Score, TermAssignment } from "./term.js";

export interface Tally extends Pick<TermAssignment, "title" | "strangers" | "followUps"> {
  /** In the order of the roster. */
  scores: Score[];
  /** Its column in the roster. */
  column?: number;
  /** The scores that slip days, extensions or new decisions have just changed. */
  changes: string[];
  warnings: string[];
}

/** The course as it stands when an assignment's turn comes. */
export interface Turn {
  course: Course;
  finder: AuthorFinder;
  slipDays: ReadonlyMap<Enrolled, number>;
  /** A report that says nothing of slip days, on work that used none, is not rewritten only to say so. */
  sparesReports: boolean;
}

/** Results up to this size stay in memory as they are read. */
const mostUnshelved = 48 * megabyte;

function allowancesOf(
  { granted }: CourseAssignment,
  { slipDays }: Turn,
  authors: Authors,
  excused: Set<Enrolled>,
): Allowance[] | undefined {
  if (slipDays.size + granted.size + excused.size === 0) return undefined;
  const own = [...authors.byId].flatMap(([id, students]) =>
    students.map((student) => {
      const left = slipDays.get(student);
      const counts = excused.has(student) ? { excused: true } : left !== undefined && { slipDays: left };
      return { id, ...granted.get(student), ...counts };
    }),
  );
  return [...own, ...authors.strangers.map(({ id }) => ({ id }))];
}

/** The stored results as if they told of slip days wherever none were used, so that those reports do not seem behind. */
function asIfTold(stored: Results, { submissions }: Results): Results {
  const told = new Map(submissions.flatMap(({ id, slipDays }) => (slipDays?.spent === 0 ? [[id, slipDays]] : [])));
  return {
    ...stored,
    submissions: stored.submissions.map((each) => ({ ...each, slipDays: each.slipDays ?? told.get(each.id) })),
  };
}

/** A zero for nothing handed in must not stand against a sign that there was work. */
function doubtsOfZeros(
  { groups }: CourseAssignment,
  { finder }: Turn,
  { results, authors, column = -1 }: { results: Results; authors: Authors; column?: number },
): Besides["notMissing"] {
  const inCanvas = new Set(results.canvas?.scored.flatMap((id) => finder.withId(id, "canvas")));
  const teams = [...authors.byId.values()].flatMap(([first]) => (first?.team ? teamKey(first.team) : []));
  const looksLikeGroupWork = groups === undefined && new Set(teams).size === teams.length;
  return (student) => {
    if (inCanvas.has(student) || student.rows.some(({ cells }) => numberIn(cells[column])))
      return "there is no submission, but the LMS has points; give the score under scores in the course file";
    return looksLikeGroupWork && teams.includes(teamKey(student.team))
      ? "only another member of their group handed in; give the assignment groups: true or groups: false"
      : undefined;
  };
}

function extensionWarnings({ granted }: CourseAssignment, results: Results): string[] {
  const { latePolicy } = results;
  const due = dueInstantOf(results) ?? 0;
  return [...granted].flatMap(([{ id }, { until }]) => {
    if (!until) return [];
    if (!latePolicy) return `The extension of ${id} changes nothing, since the assignment has no late policy.`;
    const own = dueInstantOf({ latePolicy: { ...latePolicy, due: until } }) ?? due;
    return own < due ? `The extension of ${id} ends before the due date, so it changes nothing. Check ${until}.` : [];
  });
}

export async function tallyOf(assignment: CourseAssignment, turn: Turn, folder?: OutputFolder): Promise<Tally> {
  const [{ name, out, column = "", groups, given, granted }, { roster }] = [assignment, turn.course];
  const file = join(out, resultsFile);
  const stored = await readResults(file, statSync(file).size < mostUnshelved ? { keep: (each) => each } : undefined);
  const found = turn.finder.authorsOf(stored);
  const authors = groups ? withGroupMates(found, roster) : found;
  const inRoster = excusedIn(roster, [column, name], stored);
  const excused = new Set([
    ...inRoster.students,
    ...(stored.canvas?.excused ?? []).flatMap((id) => turn.finder.withId(id, "canvas")),
    ...[...granted].flatMap(([student, own]) => (own.excused ? student : [])),
  ]);
  const allowances = allowancesOf(assignment, turn, authors, excused);
  const { results, warnings } = decide({ ...stored, allowances }, await readDecidedFor(out, stored), stored);
  if (!isDeepStrictEqual(allowances, stored.allowances) || reportsBehind(results, stored)?.size !== 0)
    await folder?.update(results, turn.sparesReports ? asIfTold(stored, results) : stored);

  const notMissing = doubtsOfZeros(assignment, turn, { results, authors, column: inRoster.column });
  const percents = new Map(results.submissions.flatMap((each) => scoredIdsOf(each).map((id) => [id, percentOf(each)])));
  const unseen = results.submissions.filter((each) => percentOf(each) !== null && openReview(each).length > 0).length;
  return {
    title: results.title,
    strangers: authors.strangers.map(({ id, name }) => ({ id, name, percent: percents.get(id) ?? null })),
    followUps: followUpLinesOf(results),
    scores: roster.students.map(scorerFor(results, authors, { excused, given, notMissing })),
    column: inRoster.column,
    changes: folder ? changeLines(results, stored, true) : [],
    warnings: [
      ...warnings,
      ...extensionWarnings(assignment, results),
      ...(unseen > 0 ? [`The review list still has ${counted(unseen, "score")}, counted as graded.`] : []),
    ],
  };
}
