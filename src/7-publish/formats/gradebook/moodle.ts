import { columnOf, headingKey, numberIn, readTable, type Table } from "../../../files/csv.js";
import { UsageError } from "../../../model/errors.js";
import type { Results } from "../../../model/results.js";
import type { Gradebook } from "./fill.js";
import { teamKey } from "./names.js";
import { teamOf } from "./owners.js";

const participant = /^(\D+?)\s*(\d+)$/;

/** In any language, the groups stand just before the grades, or before the markers who stand before the grades. */
function teamColumnOf({ rows }: Table, gradeColumn: number, { submissions }: Results): number {
  const teams = new Set(submissions.map(teamOf).filter(Boolean));
  const holdsTeams = (at: number): boolean => at > 1 && rows.some(({ cells }) => teams.has(teamKey(cells[at] ?? "")));
  return [gradeColumn - 1, gradeColumn - 2].find(holdsTeams) ?? -1;
}

/** Moodle translates its headings. In another language, the grade's column is named and the others found by place. */
export function readMoodleWorksheet(bytes: Buffer, name: string, results: Results, wanted = "Grade"): Gradebook {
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
      `No column is called "${wanted}"; ${name} has ${table.header.cells.map((cell) => `"${cell}"`).join(", ")}. Name the grades' column with --column.`,
    );
  const isEnglish = columnOf(table, "identifier") >= 0;
  const holdsWords = table.rows.some(({ cells }) => /\p{L}/u.test(cells[column] ?? ""));
  const gradeColumn = columnOf(table, "grade");
  if (columnOf(table, "scale") < 0 && (gradeColumn >= 0 ? column !== gradeColumn : holdsWords))
    throw new UsageError(
      `"${wanted}" is not the column of the grades in ${name}, so it takes no scores. Name the grades' column with --column.`,
    );
  const [idColumn, nameColumn] = isEnglish ? [columnOf(table, "identifier"), columnOf(table, "full name")] : [0, 1];
  const maximumColumn = isEnglish ? columnOf(table, "maximum grade") : column + 1;
  const teamColumn = isEnglish ? columnOf(table, "group") : teamColumnOf(table, column, results);
  if (columnOf(table, "scale") >= 0)
    throw new UsageError(
      `${name} grades on a scale, and only points can be filled in. In Moodle, set the grade's type to Point, and download it again.`,
    );
  const students = table.rows.flatMap((row) => {
    const [, placeholder = "", id] = participant.exec(row.cells[idColumn] ?? "") ?? [];
    const [person, team] = [row.cells[nameColumn], row.cells[teamColumn]];
    // Anonymous marking calls everyone "Participant". Before release 4.1, a group's name went before each member's.
    const teams = isEnglish ? [team] : row.cells.slice(Math.max(2, column - 2), column);
    const names = person ? [person, placeholder, ...teams.flatMap((each) => (each ? `${each}-${person}` : []))] : [];
    const cell = row.cells[maximumColumn];
    const maximum = numberIn(cell);
    const locked = headingKey(row.cells[columnOf(table, "grade can be changed")] ?? "") === "no";
    if (id && isEnglish && cell && maximum === undefined)
      throw new UsageError(`${name}:${row.line}: the maximum grade should be a number, not "${cell}".`);
    return id ? { row, ids: [id], names, team, label: `${person ?? "Participant"} (${id})`, maximum, locked } : [];
  });
  return { table, column, students, stopsAtMaximum: true };
}
