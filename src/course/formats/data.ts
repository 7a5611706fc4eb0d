// The totals for scripts and spreadsheets.
import { jsonOf, oneLine } from "../../7-publish/formats/safe-text.js";
import { csvOf } from "../../files/csv-text.js";
import type { Term } from "../term.js";
import { rounded } from "./words.js";

export function termJson({ title, assignments, students }: Term): string {
  return jsonOf({
    format: 1,
    title,
    assignments: assignments.map(({ name, title, weight }) => ({ name, title, weight })),
    students: students.map(({ student: { id, name, section }, total, slipDaysLeft, scores }) => ({
      ...{ id, name, section: section || undefined, total, slipDaysLeft },
      scores: scores.map(({ state, percent, slipDaysSpent, late, why }, at) => ({
        ...{ assignment: assignments[at]?.name, state, percent: rounded(percent), slipDaysSpent, late, why },
      })),
    })),
    notOnRoster: assignments.flatMap(({ name: assignment, strangers }) =>
      strangers.map(({ id, name, percent }) => ({ id, name, assignment, percent: rounded(percent) })),
    ),
  });
}

/** An open score or total is empty, and never a zero. */
export function termCsv({ assignments, students }: Term): string {
  const names = assignments.map(({ name }) => oneLine(name));
  const rows = students.map(({ student: { id, name, section }, total, slipDaysLeft, scores }) => [
    ...[id, name, section].map(oneLine),
    ...[total, slipDaysLeft],
    ...scores.map(({ state, percent }) => (state === "excused" ? "EX" : rounded(percent))),
    ...["missing", "open"].map((wanted) => names.filter((_, at) => scores[at]?.state === wanted).join(", ")),
  ]);
  return csvOf([["id", "name", "section", "total", "slip_days_left", ...names, "missing", "open"], ...rows]);
}
