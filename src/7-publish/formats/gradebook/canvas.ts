import { columnOf, headingKey, numberIn, readTable, type Table } from "../../../files/csv.js";
import { UsageError } from "../../../model/errors.js";
import type { Results } from "../../../model/results.js";
import type { Gradebook } from "./fill.js";

export const titleKey = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** An assignment's heading ends with its id in brackets. */
export function partsOfHeading(heading: string): { title: string; id?: string } {
  const [, title = heading, id] = /^(.*?)\s*\((\d+)\)$/.exec(heading) ?? [];
  return { title, id };
}

const identityHeadings = [
  "student",
  "firstname",
  "id",
  "sis user id",
  "sis login id",
  "integration id",
  "root account",
  "section",
];

function columnFor(table: Table, results: Results, wanted: string | undefined): number {
  const columns = table.header.cells.map((heading, index) => ({ heading, index, ...partsOfHeading(heading) }));
  const assignments = columns.filter(({ id }) => id !== undefined);
  const matches =
    wanted === undefined
      ? assignments.filter(
          ({ title }) =>
            assignments.length === 1 || [results.title, results.assignment].map(titleKey).includes(titleKey(title)),
        )
      : columns.filter(({ heading, title, id }) =>
          [heading, title, id ?? heading].map(headingKey).includes(headingKey(wanted)),
        );
  const [match] = matches;
  const choices = assignments.map(({ heading }) => `"${heading}"`).join(", ") || "it has no assignment column";
  // Canvas puts all that says who a student is before the assignments, and its own sums after them.
  const isCanvasOwn = ({ index, heading }: (typeof columns)[number]): boolean =>
    index <= Math.max(...identityHeadings.map((each) => columnOf(table, each))) ||
    /(current|final) (score|points|grade)$/i.test(heading);
  if (match && matches.length === 1 && !isCanvasOwn(match)) return match.index;
  if (match && matches.length === 1)
    throw new UsageError(
      `"${match.heading}" is no assignment's column, so it takes no scores. Choose from: ${choices}.`,
    );
  const problem =
    wanted === undefined
      ? "Name the column to fill in with --column"
      : `${matches.length > 0 ? "More than one" : "No"} column is called "${wanted}"`;
  throw new UsageError(`${problem}; in ${table.name}: ${choices}.`);
}

export function readCanvasGradebook(bytes: Buffer, name: string, results: Results, wanted?: string): Gradebook {
  const isHeader = (headings: string[]): boolean =>
    headings.includes("id") && ["student", "lastname"].some((key) => headings.includes(key));
  const table = readTable(bytes, name, isHeader, "Student and ID, as a Canvas gradebook export has");
  const column = columnFor(table, results, wanted);
  const idColumns = ["id", "sis user id", "sis login id"].map((heading) => columnOf(table, heading));
  // A Canvas download gives Canvas's own ids, which may well equal someone else's student number.
  const matchedColumns = results.platform === "canvas" ? idColumns.slice(0, 1) : idColumns;
  const nameColumns = [columnOf(table, "student", "lastname"), columnOf(table, "firstname")];
  // Whatever its label, the maximum is in a row that has a number but no student.
  const isNobodys = (cells: string[]): boolean =>
    idColumns.every((at) => !cells[at]) && numberIn(cells[column]) !== undefined;
  const possible = table.rows.find(
    ({ cells }) => isNobodys(cells) || cells.some((cell) => headingKey(cell) === "points possible"),
  );
  const maximum = numberIn(possible?.cells[column]);
  if (possible?.cells[column] && maximum === undefined) {
    throw new UsageError(
      `${name}:${possible.line}: the points possible should be a number, not "${possible.cells[column]}".`,
    );
  }
  const students = table.rows
    .map((row) => ({ row, ids: matchedColumns.map((at) => row.cells[at] ?? ""), maximum: maximum || undefined }))
    .filter(({ ids }) => ids.some(Boolean))
    .map((student) => {
      const name = nameColumns.flatMap((at) => student.row.cells[at] || []).join(", ");
      return { ...student, names: name ? [name] : [], label: `${name} (${student.ids.find(Boolean)})` };
    });
  return { table, column, students };
}
