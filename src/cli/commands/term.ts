import { join } from "node:path";
import { changeLines } from "../../7-publish/formats/text/class-summary.js";
import { type Course, readCourse } from "../../course/course-file.js";
import { termCsv, termJson } from "../../course/formats/data.js";
import { strangerWarnings, termText } from "../../course/formats/summary.js";
import { refuseIfInUse, writeTerm } from "../../course/term-folder.js";
import { totalCourse } from "../../course/total.js";
import { printParts } from "../../files/write-parts.js";
import type { GradeOptions } from "../../pipeline/options.js";
import { complain, exitStatus, say } from "../output.js";
import { warn } from "../warn.js";

interface Flags extends Pick<GradeOptions, "out" | "jobs" | "sandbox"> {
  grade?: boolean;
  json?: boolean;
  csv?: boolean;
}

/** Every assignment is loaded first, so that a bad one is found before anything is written. */
async function gradeAll(
  { assignments }: Course,
  { jobs, sandbox }: Flags,
): Promise<{ status: number; changes: string[] }> {
  const [{ loadAssignment }, { gradeWithProgress, statusOf, containmentWarning }] = await Promise.all([
    import("../../assignment/load.js"),
    import("../grading.js"),
  ]);
  const runs = [];
  for (const { source, name, out } of assignments)
    if (source) runs.push({ name, out, ...source, loaded: await loadAssignment(source.assignment) });
  if (runs.length === 0) complain("No assignment names its assignment and its class, so --grade has nothing to grade.");
  let status: number = exitStatus.done;
  const changes: string[] = [];
  for (const { name, out, classPath, loaded, seed } of runs) {
    complain(`Grading ${name} into ${out}`);
    const batch = await gradeWithProgress(loaded, classPath, { out, jobs, sandbox, seed });
    warn([...containmentWarning(batch), ...(batch.results.proof ?? [])]);
    status ||= statusOf(batch);
    changes.push(...changeLines(batch.results, batch.earlier, true).map((line) => `${name}, ${line}`));
  }
  return { status, changes };
}

export default async function term(file: string, flags: Flags): Promise<number> {
  const course = readCourse(file, flags.grade);
  const out = flags.out ?? join(course.folder, "reports", "term");
  refuseIfInUse(out);
  const graded = flags.grade ? await gradeAll(course, flags) : { status: exitStatus.done, changes: [] };
  const { term, changes, warnings } = await totalCourse(course, complain);
  const written = writeTerm(out, term, course);
  if (flags.json || flags.csv) await printParts([(flags.json ? termJson : termCsv)(term)]);
  else {
    say(termText(term, [...graded.changes, ...changes]));
    say(`\nOpen ${join(out, "index.html")}`);
    say("Beside it are totals.csv, gradebook.csv and a page for each student.");
  }
  warn([...warnings, ...strangerWarnings(term), ...written]);
  return graded.status;
}
