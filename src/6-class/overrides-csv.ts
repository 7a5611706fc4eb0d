import { columnOf, numberIn, readTable } from "../files/csv.js";
import { textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";
import { sumOfPoints } from "../model/points.js";
import type { ItemResult } from "../model/results.js";
import { type Override, totalItem } from "./overrides.js";

export const overridesHeader = "student,item,points,comment\n";

export interface OverrideRow extends Override {
  student: string;
  /** The file and line, for messages. */
  place: string;
}

/** Reads and checks the instructor's overrides. A file that is absent or empty holds none. */
export function parseOverrides(
  bytes: Buffer | undefined,
  file: string,
  items: Pick<ItemResult, "id" | "maxScore">[],
  maxScore?: number,
): OverrideRow[] {
  if (!bytes || textOfFile(bytes).trim() === "") return [];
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
