import type { Results } from "../model/results.js";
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

/** Every report with its path in the output folder. Each is a function of the results alone. `only` names the students whose own are wanted. */
export function* reportsOf(results: Results, only?: ReadonlySet<string>): Iterable<[path: string, content: string]> {
  yield ["grades.csv", gradesCsv(results)];
  const names = fileNamesOf(results);
  for (const submission of results.submissions.filter(({ id }) => only?.has(id) ?? true)) {
    const [text, page] = studentPathsOf(names.get(submission.id) ?? "");
    yield [text, feedbackText(results, submission)];
    yield [page, studentPage(results, submission)];
  }
  yield ["index.html", classPage(results)];
}
