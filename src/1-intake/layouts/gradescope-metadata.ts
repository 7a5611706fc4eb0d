import { parse } from "csv-parse/sync";
import { parseAllDocuments } from "yaml";
import { type Fields, fieldsOf } from "../../files/fields.js";
import type { Person, Student } from "../../model/submission.js";

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && !/^(|~|null)$/.test(value) ? value : undefined;
}

function readYaml(text: string): Fields {
  // With this schema everything is a string, so an id keeps its leading zeros.
  const documents = parseAllDocuments(text, { schema: "failsafe", logLevel: "silent", uniqueKeys: false });
  return Object.assign({}, ...documents.map((document) => fieldsOf(document.toJS({ maxAliasCount: -1 }))));
}

/** Puts the CSV that some exports carry into the YAML's shape. */
function readCsv(text: string): Fields {
  const rows = parse<Record<string, string>>(text, { columns: true, relax_column_count: true, relax_quotes: true });
  const submissions: Record<string, { ":submitters": Fields[]; ":created_at"?: string }> = {};
  for (const row of rows) {
    const key = `submission_${row["Submission ID"]}`;
    const name = row.Name ?? `${row["First Name"] ?? ""} ${row["Last Name"] ?? ""}`.trim();
    submissions[key] ??= { ":submitters": [], ":created_at": row["Submission Time"] };
    submissions[key][":submitters"].push({ ":name": name, ":sid": row["Student ID"] ?? row.SID, ":email": row.Email });
  }
  return submissions;
}

function ownerOf(folder: string, fields: Fields): { id: string; student: Student } {
  const submitters: unknown[] = Array.isArray(fields[":submitters"]) ? fields[":submitters"] : [];
  const members = submitters.map(fieldsOf).map((person): Person => {
    const email = textOf(person[":email"]);
    return { id: textOf(person[":sid"]) ?? email ?? folder, name: textOf(person[":name"]), email };
  });
  const time = new Date(textOf(fields[":created_at"]) ?? Number.NaN);
  const names = members.flatMap(({ name }) => name ?? []);
  const student = {
    ...(names[0] && { name: names[0] }),
    ...(members.length > 1 && { group: names.join(", ") }),
    ...(members.length > 0 && { members }),
    ...(!Number.isNaN(time.getTime()) && { submittedAt: time.toISOString() }),
  };
  return { id: members[0]?.id ?? folder, student };
}

/** Reads an export's metadata, and returns who owns each of its folders. */
export function ownersIn(name: string, text: string): (folder: string) => { id: string; student: Student } {
  const metadata = name.endsWith(".csv") ? readCsv(text) : readYaml(text);
  return (folder) => ownerOf(folder, fieldsOf(metadata[folder]));
}
