// The students of a course: an LMS's gradebook, or any table with ids and names.
import { teamKey } from "../7-publish/formats/gradebook/names.js";
import { type CsvRow, columnOf, headingKey, idKey, readTable, type Table } from "../files/csv.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";

export interface Enrolled {
  /** The first of `ids` that is not empty. */
  id: string;
  /** One for each kind of id that the roster has, the surest first. */
  ids: string[];
  name: string;
  section: string;
  team: string;
  /** A student who is in two sections may be listed twice. */
  rows: CsvRow[];
}

export interface Directory {
  students: Enrolled[];
  /** The first kind of id is Canvas's own. */
  isCanvas: boolean;
  /** By the surest kind of id that has it, so that one student's login is never taken for another's number. */
  withId(id: string, kinds?: number): Enrolled[];
  inTeam(name: string): Enrolled[];
}

export interface Roster extends Directory {
  table: Table;
  /** The columns that say who a student is. */
  identityColumns: number[];
}

const idHeadings = [
  ...[
    "id",
    "student id",
    "studentid",
    "id number",
    "sid",
    "student number",
    "orgdefinedid",
    "identifier",
    "sis user id",
  ],
  ...["sis login id", "username", "login", "github username", "email", "email address"],
];
const otherHeadings = [
  ["name", "student", "full name", "student name"],
  ["first name", "firstname", "given name"],
  ["last name", "lastname", "surname", "family name"],
  ["section", "sections"],
  ["group", "team", "group name"],
];
/** The rows of a Canvas gradebook that are nobody, and the student whom Canvas makes up for previews. */
const notAStudent = /^(points possible|manual posting|muted|student, test)$/i;

/** Without the marks by which a spreadsheet or an LMS keeps a number as text. */
const plainId = (cell: string): string => cell.replace(/^['#]|^="(.*)"$/, "$1").replace(/^(\d+)[.,]0+$/, "$1");

function studentsIn(table: Table): Enrolled[] {
  const idColumns = idHeadings.map((heading) => columnOf(table, heading)).filter((at) => at >= 0);
  const [whole, first, last, section, team] = otherHeadings.map((headings) => columnOf(table, ...headings));
  return table.rows.flatMap((row): Enrolled | [] => {
    const cell = (at = -1): string => (row.cells[at] ?? "").normalize();
    const ids = idColumns.map((at) => plainId(cell(at)));
    const [id, name] = [ids.find(Boolean), cell(whole) || `${cell(first)} ${cell(last)}`.trim()];
    const place = `${table.name}:${row.line}`;
    // A row with no letter or digit is blank, or a rule that was pasted in with the table.
    if (notAStudent.test(name) || !/[\p{L}\p{N}]/u.test((id ?? "") + name)) return [];
    if (!id) throw new UsageError(`${place}: ${name} has no id. Give one, or delete the row.`);
    if (/^\d[.,]\d+e\+\d+$/i.test(id))
      throw new UsageError(`${place}: a spreadsheet has rounded the id to ${id}. Save that column as text.`);
    return { id, ids, name, section: cell(section), team: cell(team), rows: [row] };
  });
}

function withoutRepeats(listed: Enrolled[], file: string): Enrolled[] {
  return [...groupBy(listed, ({ id }) => idKey(id)).values()].flatMap(([first, ...again]) => {
    const other = again.find(({ name }) => name !== first?.name);
    if (first && other)
      throw new UsageError(
        `${file}:${other.rows[0]?.line}: line ${first.rows[0]?.line} gives the id ${other.id} to someone else. Give each student an id of their own.`,
      );
    return first ? { ...first, rows: [first, ...again].flatMap(({ rows }) => rows) } : [];
  });
}

export function directoryOf(students: Enrolled[], isCanvas: boolean): Directory {
  const indexes = (students[0]?.ids ?? []).map((_, kind) => groupBy(students, ({ ids }) => idKey(ids[kind] ?? "")));
  const teams = groupBy(students, ({ team }) => teamKey(team));
  for (const index of [...indexes, teams]) index.delete("");
  return {
    students,
    isCanvas,
    withId: (id, kinds) =>
      indexes
        .slice(0, kinds)
        .map((index) => index.get(idKey(id)))
        .find(Boolean) ?? [],
    inTeam: (name) => teams.get(teamKey(name)) ?? [],
  };
}

export function parseRoster(bytes: Buffer, file: string): Roster {
  const isHeader = (headings: string[]): boolean => headings.some((heading) => idHeadings.includes(heading));
  const table = readTable(bytes, file, isHeader, "the columns id and name");
  const students = withoutRepeats(studentsIn(table), file);
  if (students.length === 0) throw new UsageError(`${file} lists no student. Add a row for each below the header.`);
  const [start = ""] = table.header.cells.map(headingKey);
  return {
    ...directoryOf(students, ["student", "lastname"].includes(start) && columnOf(table, "id") >= 0),
    table,
    identityColumns: [...idHeadings, ...otherHeadings.flat()].map((heading) => columnOf(table, heading)),
  };
}
