import { parse } from "csv-parse/sync";
import { UsageError } from "../model/errors.js";
import { decodeFile, type Encoding } from "./text.js";

export interface CsvRow {
  cells: string[];
  /** The row as it stands in the file, with its line ending. */
  raw: string;
  line: number;
}

/** A CSV file as a spreadsheet may have saved it. */
export interface Table {
  name: string;
  /** Every row, in order: titles, the header, data and empty rows. */
  all: CsvRow[];
  header: CsvRow;
  /** The rows below the header that hold something. */
  rows: CsvRow[];
  delimiter: string;
  encoding: Encoding;
  hasMark: boolean;
}

export function headingKey(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, " ");
}

function rowsOf(text: string, delimiter: string): CsvRow[] {
  const bytes = Buffer.from(text);
  const rows: CsvRow[] = [];
  let [start, line] = [0, 1];
  parse(bytes, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    on_record(cells: string[], { bytes: end }) {
      const raw = bytes.toString("utf8", start, end);
      rows.push({ cells: cells.map((cell) => cell.trim()), raw, line });
      [start, line] = [end, line + (raw.match(/\r\n|\r|\n/g)?.length ?? 0)];
      return null;
    },
  });
  return rows;
}

/** Finds the delimiter and the header row by trying. `wanted` says in words what `isHeader` looks for. */
export function readTable(
  bytes: Buffer,
  name: string,
  isHeader: (headings: string[], next: string[]) => boolean,
  wanted: string,
): Table {
  if (bytes.toString("latin1", 0, 2) === "PK")
    throw new UsageError(`${name} is a workbook or a zip, and should be a CSV file. Save it as CSV.`);
  const { text, encoding, hasMark } = decodeFile(bytes);
  let fault = `it has no header row with ${wanted}`;
  for (const delimiter of [",", ";", "\t", "|"]) {
    try {
      const all = rowsOf(text, delimiter);
      const filled = all.filter(({ cells }) => cells.some((cell) => cell !== ""));
      const at = filled.findIndex(({ cells }, index) =>
        isHeader(cells.map(headingKey), filled[index + 1]?.cells ?? []),
      );
      const header = filled[at];
      if (header)
        return {
          name,
          all,
          header,
          rows: filled.slice(at + 1),
          delimiter,
          encoding,
          hasMark: hasMark || encoding === "UTF-16",
        };
    } catch {
      fault = "a quotation mark is opened and never closed";
    }
  }
  throw new UsageError(`${name} cannot be read: ${fault}. Mend that, or download the file again.`);
}

export function columnOf({ header }: Table, ...headings: string[]): number {
  return header.cells.findIndex((cell) => headings.includes(headingKey(cell)));
}

/** Thousands are marked beyond doubt where the decimals follow another sign: 1,500.00, 1.500,00 or 1 500,00. */
const withThousands = /^[+-]?\d{1,3}([,.\s'’])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$/;

/** A number with a decimal point or a decimal comma. `1,234` could be either thing, so it is neither. */
export function numberIn(cell: string | undefined): number | undefined {
  if (cell === undefined) return undefined;
  const separator = withThousands.exec(cell)?.[1];
  if (separator) return Number(cell.replaceAll(separator, "").replace(",", "."));
  return /^[+-]?(\d+(\.\d*|,\d{1,2}|,\d{4,})?|[.,]\d+)(e[+-]?\d+)?$/i.test(cell)
    ? Number(cell.replace(",", "."))
    : undefined;
}

export function decimalSignOf({ rows }: Table): string {
  return rows.some(({ cells }) => cells.some((cell) => /^\d[\d.\s]*,\d\d?$/.test(cell))) ? "," : ".";
}

/** A row's text with one cell replaced, and every other character as it was. */
export function withCell({ raw }: CsvRow, delimiter: string, column: number, value: string): string {
  const [, body = "", ending = ""] = /^(.*?)(\r\n|\r|\n|)$/s.exec(raw) ?? [];
  const field = new RegExp(`(?:"(?:[^"]|"")*")?[^${delimiter}]*`, "y");
  const fields: string[] = [];
  for (let at = 0; at <= body.length; at = field.lastIndex + 1) {
    field.lastIndex = at;
    fields.push(field.exec(body)?.[0] ?? "");
  }
  while (fields.length <= column) fields.push("");
  fields[column] = value.includes(delimiter) ? `"${value}"` : value;
  return fields.join(delimiter) + ending;
}

/** An id as a spreadsheet may have left it: in another letter case, without leading zeros, or marked as text. */
export function idKey(id: string): string {
  return id
    .trim()
    .normalize("NFC")
    .toLowerCase()
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/^0*(\d+)([.,]0+)?$/, "$1");
}
