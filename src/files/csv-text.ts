import { stringify } from "csv-stringify/sync";

/** No cell can be taken for a formula. Quoting keeps a semicolon from starting a cell where Excel takes it for the delimiter. */
export function csvOf(rows: (string | number | null | undefined)[][]): string {
  return stringify(rows, { escape_formulas: true, quoted_match: [/^'/, /[;\t]/] });
}
