import { columnOf, idKey, numberIn, readTable } from "../files/csv.js";
import { readIfThere } from "../files/write.js";
import { UsageError } from "../model/errors.js";
import type { ItemResult, Results } from "../model/results.js";
import { lateWarnings, withLatePenalty } from "../score/late.js";
import { type Override, totalItem, withOverrides, withoutOverrides } from "../score/overrides.js";
import { sumOfPoints } from "../score/points.js";

export const overridesFile = "overrides.csv";
export const overridesHeader = "student,item,points,comment\n";

export interface OverrideRow extends Override {
  student: string;
  /** The file and line, for messages. */
  place: string;
}

/** Reads and checks the instructor's overrides. A file that is absent or empty holds none. */
export function readOverrides(
  file: string,
  items: Pick<ItemResult, "id" | "maxScore">[],
  maxScore?: number,
): OverrideRow[] {
  const bytes = readIfThere(file);
  if (!bytes || /^[\s\uFEFF]*$/.test(bytes.toString()) || bytes.toString() === overridesHeader) return [];
  const required = ["student", "item", "points"];
  const table = readTable(
    bytes,
    file,
    (headings) => required.every((name) => headings.includes(name)),
    "student, item and points",
  );
  const [studentAt = 0, itemAt = 0, pointsAt = 0, commentAt = -1] = [...required, "comment"].map((name) =>
    columnOf(table, name),
  );
  const targets = [...items, { id: totalItem, maxScore: maxScore ?? sumOfPoints(items.map((item) => item.maxScore)) }];
  const seen = new Map<string, number>();

  return table.rows.map(({ cells, line }) => {
    const place = `${file}:${line}`;
    const fault = (message: string): UsageError => new UsageError(`${place}: ${message}.`);
    const [student = "", name = "", text = ""] = [cells[studentAt], cells[itemAt], cells[pointsAt]];
    if (
      cells.slice(table.header.cells.length).some(Boolean) ||
      (table.delimiter === "," && commentAt === pointsAt + 1 && /^\d{1,2}$/.test(cells[commentAt] ?? ""))
    ) {
      throw fault(
        "a comma has split a cell; write 7.5 for a decimal, and put a comment with commas in quotation marks",
      );
    }
    if (student === "") throw fault("the student is missing");
    const target = targets.find(({ id }) => id.toLowerCase() === name.toLowerCase());
    if (!target) throw fault(`the item should be one of ${targets.map(({ id }) => id).join(", ")}, not "${name}"`);
    const points = numberIn(text);
    if (points === undefined || points < 0 || points > target.maxScore) {
      throw fault(`the points for ${target.id} should be a number from 0 to ${target.maxScore}, not "${text}"`);
    }
    const key = `${student.toLowerCase()}\0${target.id}`;
    if (seen.has(key)) throw fault(`line ${seen.get(key)} already sets ${target.id} for ${student}`);
    seen.set(key, line);
    return {
      student,
      item: target.id,
      points: sumOfPoints([points]),
      comment: (cells[commentAt] ?? "").replaceAll("\r\n", "\n"),
      place,
    };
  });
}

/** Applies overrides and then lateness, afresh, and says which overrides need another look. */
export function adjust(
  results: Results,
  rows: OverrideRow[],
  earlier?: Results,
): { results: Results; warnings: string[] } {
  const warnings = lateWarnings(results.submissions, results.latePolicy);
  const wanted = new Map<string, Override[]>();
  for (const { student, place, ...override } of rows) {
    const exact = results.submissions.filter(({ id }) => id === student);
    const [owner, another] =
      exact.length > 0 ? exact : results.submissions.filter(({ id }) => idKey(id) === idKey(student));
    if (!owner || another) {
      warnings.push(
        `${place}: ${owner ? "more than one student fits" : "there is no student"} ${student}, so this override was not used.`,
      );
    } else if (withoutOverrides(owner).score === null && override.item !== totalItem) {
      warnings.push(
        `${place}: ${student} was not graded, so only the item total can be set; this override was not used.`,
      );
    } else {
      wanted.set(owner.id, [...(wanted.get(owner.id) ?? []), override]);
    }
  }
  const before = new Map(earlier?.submissions.map((result) => [result.id, result]));
  const submissions = results.submissions.map((result) =>
    withLatePenalty(withOverrides(result, wanted.get(result.id) ?? [], before.get(result.id)), results.latePolicy),
  );
  for (const { id, overrides } of submissions) {
    if (overrides?.some(({ stale }) => stale)) {
      warnings.push(
        `The submission of ${id} has changed since its override was written. It still applies; change its points or comment to confirm it.`,
      );
    }
  }
  return { results: { ...results, submissions }, warnings };
}
