import { parseDocument } from "yaml";
import { headingKey, idKey, readTable } from "../../files/csv.js";
import { type Fields, fieldsOf } from "../../files/fields.js";
import { textOfFile } from "../../files/text.js";
import { groupBy } from "../../model/group-by.js";
import type { Student } from "../../model/submission.js";
import { ownerFrom, type Submitter } from "./gradescope-owner.js";

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && !/^(|~|null)$/.test(value) ? value : undefined;
}

/** A time that a spreadsheet has rewritten has lost its offset, and its day may be taken for its month. */
function instantOf(time: string): string {
  const instant = /^\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+ ?(Z|UTC|[+-]\d\d:?\d\d)$/.test(time) && new Date(time).toJSON();
  if (!instant) throw new Error(`"${time}" should be a time such as 2027-02-03 23:59:00 -0800`);
  return instant;
}

function readYaml(text: string): Fields {
  const whole = text
    // Aliases reach across the markers between submissions, so all is one document.
    .replace(/^(---|\.\.\.)( .*)?$/gm, "")
    // Older versions of Ruby's writer leave a closing quote at the margin, where YAML allows none.
    .replace(/(?<!\n)(\n+)'$/gm, "'$1");
  // With this schema everything is a string, so an id keeps its leading zeros.
  const document = parseDocument(whole, { schema: "failsafe", logLevel: "error", uniqueKeys: false });
  const [error] = document.errors;
  if (error) throw new Error(`it is not valid YAML at line ${error.linePos?.[0].line}`);
  return fieldsOf(document.toJS({ maxAliasCount: -1 }));
}

/** An online assignment has a time for each question, and was handed in with the last of them. */
function lastTimeIn(row: Record<string, string | undefined>): string | undefined {
  return Object.entries(row)
    .flatMap(([column, time]) => (time && /^submission time$|submitted at$/.test(column) ? instantOf(time) : []))
    .sort()
    .at(-1);
}

/** Puts the CSV that some exports carry into the YAML's shape. */
function readCsv(bytes: Buffer): Fields {
  const { header, rows } = readTable(bytes, "it", (headings) => headings.includes("submission id"), "Submission ID");
  const submissions: Record<string, { ":submitters": Fields[]; ":created_at"?: string }> = {};
  for (const { cells } of rows) {
    const row = Object.fromEntries(header.cells.map((heading, at) => [headingKey(heading), cells[at]]));
    const key = `submission_${idKey(row["submission id"] ?? "")}`;
    if (!/^submission_\d+$/.test(key)) continue;
    const name = row.name ?? `${row["first name"] ?? ""} ${row["last name"] ?? ""}`.trim();
    submissions[key] ??= { ":submitters": [], ":created_at": lastTimeIn(row) };
    submissions[key][":submitters"].push({ ":name": name, ":sid": row["student id"] ?? row.sid, ":email": row.email });
  }
  return submissions;
}

function submittersIn(submission: unknown): Submitter[] {
  const list = fieldsOf(submission)[":submitters"];
  return (Array.isArray(list) ? list : [])
    .map(fieldsOf)
    .map((person) => ({ sid: textOf(person[":sid"]), name: textOf(person[":name"]), email: textOf(person[":email"]) }));
}

/** Reads an export's metadata, and returns who owns each folder that it lists. */
export function ownersIn(name: string, bytes: Buffer): Map<string, { id: string; student: Student }> {
  const metadata = name.endsWith(".csv") ? readCsv(bytes) : readYaml(textOfFile(bytes));
  const bySid = groupBy(Object.values(metadata).flatMap(submittersIn), ({ sid }) => sid ?? "");
  // Under an id that two people share, one's work would be taken for the other's earlier attempt.
  const distinct = (person: Submitter): Submitter =>
    bySid.get(person.sid ?? "")?.some(({ email }) => email !== person.email) ? { ...person, sid: undefined } : person;
  const owners = new Map(
    Object.entries(metadata).map(([folder, submission]) => {
      const { id, student } = ownerFrom(submittersIn(submission).map(distinct), folder);
      const time = textOf(fieldsOf(submission)[":created_at"]);
      return [folder, { id, student: { ...student, ...(time && { submittedAt: instantOf(time) }) } }];
    }),
  );
  for (const namesakes of groupBy(owners, ([, { id }]) => id).values()) {
    const timeOf = ([, { student }]: (typeof namesakes)[number]): string => student.submittedAt ?? "";
    const [latest, ...others] = namesakes.sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
    const kept = latest?.[1].student.members?.map(({ id }) => id);
    // Another team with the same first member is no earlier attempt, or its other members would be left without work.
    for (const [folder, owner] of others)
      if (owner.student.members?.some(({ id }) => !kept?.includes(id))) owners.set(folder, { ...owner, id: folder });
  }
  return owners;
}
