import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeIfChanged } from "../files/write.js";
import type { Results } from "../model/results.js";
import { fileNamesOf } from "../report/file-names.js";
import { gradesCsv } from "../report/grades-csv.js";
import { classPage } from "../report/html/class-page.js";
import { studentPage } from "../report/html/student-page.js";
import { jsonOf } from "../report/safe-text.js";
import { feedbackText } from "../report/text/feedback.js";
import { overridesFile, overridesHeader } from "./overrides-file.js";

/** Writes every report of an output folder. Each is a function of the results alone. */
export function writeReports(out: string, results: Results, earlier: Results | undefined): void {
  writeIfChanged(join(out, "results.json"), jsonOf(results));
  writeIfChanged(join(out, "grades.csv"), gradesCsv(results));
  const names = fileNamesOf(results);
  const pathsOf = (name: string): [string, string] => [
    join(out, "feedback", `${name}.txt`),
    join(out, "students", `${name}.html`),
  ];
  const current = new Set(names.values());
  for (const name of earlier ? fileNamesOf(earlier).values() : []) {
    for (const path of current.has(name) ? [] : pathsOf(name)) rmSync(path, { force: true });
  }
  for (const submission of results.submissions) {
    const [text, page] = pathsOf(names.get(submission.id) ?? "");
    writeIfChanged(text, feedbackText(results, submission));
    writeIfChanged(page, studentPage(results, submission));
  }
  writeIfChanged(join(out, "index.html"), classPage(results));
  if (!existsSync(join(out, overridesFile))) writeIfChanged(join(out, overridesFile), overridesHeader);
}
