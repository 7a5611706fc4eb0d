import type { Results, SubmissionResult } from "../model/results.js";
import { fileNamesOf } from "./formats/file-names.js";
import { gradesCsv } from "./formats/grades-csv.js";
import { classPage } from "./formats/html/class-page.js";
import { studentPage } from "./formats/html/student-page.js";
import { feedbackText } from "./formats/text/feedback.js";

function studentPathsOf(name: string): [text: string, page: string] {
  return [`feedback/${name}.txt`, `students/${name}.html`];
}

/** The paths of every student's own reports. */
export function studentReportPaths(results: Results): string[] {
  return [...fileNamesOf(results).values()].flatMap(studentPathsOf);
}

/** The students whose reports differ from those of `stored`, or undefined if something bears on everyone's. */
export function reportsBehind(results: Results, stored: Results): Set<string> | undefined {
  const outline = ({ rulings, question, submissions }: Results): string =>
    JSON.stringify([rulings, question, submissions.map(({ id }) => id)]);
  if (outline(stored) !== outline(results)) return undefined;
  const gistIn = ({ followUps = [] }: Results, result?: SubmissionResult): string => {
    const { id, member, decisions, disputes, held, finalScore, late, slipDays, excused, attempt, attempts } =
      result ?? {};
    const own = followUps.filter(({ students }) => students.some((each) => each === id || each === member?.team));
    return JSON.stringify([decisions, disputes, held, finalScore, late, slipDays, excused, attempt, attempts, own]);
  };
  return new Set(
    results.submissions.flatMap((each, at) =>
      gistIn(results, each) === gistIn(stored, stored.submissions[at]) ? [] : each.id,
    ),
  );
}

/** Every report with its path in the output folder. Each is a function of the results alone. `only` names the students whose own are wanted. */
export function* reportsOf(results: Results, only?: ReadonlySet<string>): Iterable<[path: string, content: string]> {
  if (only?.size === 0) return;
  yield ["grades.csv", gradesCsv(results)];
  const names = fileNamesOf(results);
  for (const submission of results.submissions.filter(({ id }) => only?.has(id) ?? true)) {
    const [text, page] = studentPathsOf(names.get(submission.id) ?? "");
    yield [text, feedbackText(results, submission)];
    yield [page, studentPage(results, submission)];
  }
  yield ["index.html", classPage(results)];
}
