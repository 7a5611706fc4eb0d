// The folder that `term` writes. It deletes and replaces only what an earlier `term` put there.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileNamer } from "../7-publish/formats/file-names.js";
import { namesIn, readIfThere } from "../files/read.js";
import { removeFile } from "../files/remove.js";
import { writeAtomically } from "../files/write.js";
import { UsageError } from "../model/errors.js";
import type { Course } from "./course-file.js";
import { termCsv } from "./formats/data.js";
import { termStudentPage } from "./formats/student-page.js";
import { termPage } from "./formats/term-page.js";
import { withTotals } from "./gradebook.js";
import type { Term } from "./term.js";

/** It lists the students' pages, and shows that the folder is ours. */
const listFile = ".gridgrade-term";
const ownNames = ["index.html", "totals.csv", "gradebook.csv", "students"];

export function refuseIfInUse(out: string): void {
  if (existsSync(join(out, listFile))) return;
  const inTheWay = namesIn(out).find((name) => ownNames.includes(name));
  if (inTheWay) throw new UsageError(`${join(out, inTheWay)} was not written by gridgrade term; choose another --out.`);
}

/** It returns what the instructor must still see to. */
export function writeTerm(out: string, term: Term, { roster, column }: Course): string[] {
  const write = (path: string, content: string): void => {
    if (readIfThere(join(out, path))?.toString() !== content) writeAtomically(join(out, path), content);
  };
  const nameOf = fileNamer();
  const pages = new Map(term.students.map((each) => [each, `${nameOf(each.student.id)}.html`]));
  const [before, now] = [new Set(readIfThere(join(out, listFile))?.toString().split("\n")), new Set(pages.values())];
  for (const name of namesIn(join(out, "students")))
    if (before.has(name) && !now.has(name)) removeFile(join(out, "students", name));
  write(listFile, [...now].join("\n"));
  for (const [student, page] of pages) write(join("students", page), termStudentPage(term, student));
  const gradebook = withTotals(roster, column, new Map(term.students.map(({ student, total }) => [student, total])));
  write("gradebook.csv", gradebook.content);
  write("totals.csv", termCsv(term));
  write(
    "index.html",
    termPage(term, {
      toStudent: (student) => `students/${encodeURIComponent(pages.get(student) ?? "")}`,
      toFolder: (assignment) => relative(out, assignment.out).split(sep).map(encodeURIComponent).join("/") || ".",
    }),
  );
  return gradebook.warnings;
}
