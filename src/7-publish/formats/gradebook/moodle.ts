import { columnOf, headingKey, numberIn, readTable } from "../../../files/csv.js";
import { UsageError } from "../../../model/errors.js";
import type { Results } from "../../../model/results.js";
import type { Gradebook } from "./fill.js";

const participant = /^\D+?\s*(\d+)$/;

/** Moodle translates its headings. In another language, the grade's column is named and the others found by place. */
export function readMoodleWorksheet(bytes: Buffer, name: string, _results: Results, wanted = "Grade"): Gradebook {
  const isHeader = (headings: string[], next: string[]): boolean =>
    headings.includes("identifier") || (headings.includes(headingKey(wanted)) && participant.test(next[0] ?? ""));
  const table = readTable(
    bytes,
    name,
    isHeader,
    `Identifier and ${wanted}; for a worksheet in another language, name the grade's column with --column`,
  );
  const column = columnOf(table, headingKey(wanted));
  if (column < 0)
    throw new UsageError(
      `No column is called "${wanted}"; ${name} has ${table.header.cells.map((cell) => `"${cell}"`).join(", ")}.`,
    );
  const isEnglish = columnOf(table, "identifier") >= 0;
  const [idColumn, nameColumn] = isEnglish ? [columnOf(table, "identifier"), columnOf(table, "full name")] : [0, 1];
  const maximumColumn = isEnglish ? columnOf(table, "maximum grade") : column + 1;
  if (columnOf(table, "scale") >= 0)
    throw new UsageError(`${name} grades on a scale, and only points can be filled in.`);
  const students = table.rows.flatMap((row) => {
    const id = participant.exec(row.cells[idColumn] ?? "")?.[1];
    const cell = row.cells[maximumColumn];
    const maximum = numberIn(cell);
    const locked = headingKey(row.cells[columnOf(table, "grade can be changed")] ?? "") === "no";
    if (id && isEnglish && cell && maximum === undefined)
      throw new UsageError(`${name}:${row.line}: the maximum grade should be a number, not "${cell}".`);
    return id ? { row, ids: [id], label: `${row.cells[nameColumn] ?? "Participant"} (${id})`, maximum, locked } : [];
  });
  return { table, column, students };
}
