// The roster as a gradebook: who is excused in it, and the same file with the totals filled in.
import { partsOfHeading, titleKey } from "../7-publish/formats/gradebook/canvas.js";
import { type Exported, scaled } from "../7-publish/formats/gradebook/fill.js";
import { type CsvRow, columnOf, decimalSignOf, headingKey, numberIn, withCell } from "../files/csv.js";
import type { Results } from "../model/results.js";
import { counted } from "../model/words.js";
import type { Enrolled, Roster } from "./roster.js";

const isExcused = (cell = ""): boolean => /^(ex|excused)$/i.test(cell);

/** A heading answers to its whole text, and to the title and the id that Canvas puts in it. */
export function columnsCalled({ table }: Roster, wanted: string): number[] {
  return table.header.cells.flatMap((heading, at) => {
    const { title, id = "" } = partsOfHeading(heading);
    return [heading, title, id].some((name) => name !== "" && titleKey(name) === titleKey(wanted)) ? at : [];
  });
}

/** The first of these that fits one column alone is the assignment's. */
export function excusedIn(
  roster: Roster,
  names: string[],
  { canvas, title, assignment }: Results,
): { column?: number; students: Enrolled[] } {
  const tries = [...names, canvas?.address.split("/").at(-1) ?? "", title, assignment].filter(Boolean);
  const [column] = tries.map((name) => columnsCalled(roster, name)).find(({ length }) => length === 1) ?? [];
  return {
    column,
    students: roster.students.filter(({ rows }) => rows.some(({ cells }) => isExcused(cells[column ?? -1]))),
  };
}

/** The headings of the other columns in which someone is excused. */
export function unusedExcuses({ table }: Roster, used: (number | undefined)[]): string[] {
  return table.header.cells.filter(
    (_, at) => !used.includes(at) && table.rows.some(({ cells }) => isExcused(cells[at])),
  );
}

/** One past the last column if there is none of that name, and undefined if it is one that says who a student is. */
export function totalColumnOf(roster: Roster, name: string): number | undefined {
  const [column = roster.table.header.cells.length] = columnsCalled(roster, name);
  return roster.identityColumns.includes(column) ? undefined : column;
}

/** Every other character of the file stays as it was, and so does the row of a student whose total is open. */
export function withTotals(roster: Roster, name: string, totals: Map<Enrolled, number | null>): Exported {
  const { table } = roster;
  const column = totalColumnOf(roster, name) ?? table.header.cells.length;
  const isNew = column === table.header.cells.length;
  const possible = table.rows.find(({ cells }) => cells.some((cell) => headingKey(cell) === "points possible"));
  const cells = new Map<CsvRow, string>(isNew ? table.rows.map((row) => [row, ""]) : []);
  if (isNew) cells.set(table.header, name.replaceAll('"', "'"));
  if (isNew && possible) cells.set(possible, "100");
  const decimalSign = decimalSignOf(table);
  const maximumOf = (row: CsvRow): number =>
    (!isNew && numberIn(possible?.cells[column] ?? row.cells[columnOf(table, "maximum grade")])) || 100;
  let replaced = 0;
  for (const [{ rows }, total] of totals) {
    for (const row of rows) {
      if (total === null || isExcused(row.cells[column])) continue;
      const value = scaled(total, 100, maximumOf(row));
      replaced += Number((numberIn(row.cells[column]) ?? value) !== value);
      cells.set(row, String(value).replace(".", decimalSign));
    }
  }
  const textOf = (row: CsvRow): string => {
    const cell = cells.get(row);
    return cell === undefined ? row.raw : withCell(row, table.delimiter, column, cell);
  };
  return {
    content: (table.hasMark ? "\uFEFF" : "") + table.all.map(textOf).join(""),
    warnings:
      replaced > 0 ? [`gradebook.csv replaces ${counted(replaced, "score")} that the roster has under ${name}.`] : [],
  };
}
