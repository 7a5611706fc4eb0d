// markers.csv says who marks what. It only chooses what each marker is shown, and changes no score.
import { columnOf, idKey, readTable } from "../files/csv.js";
import { csvOf } from "../files/csv-text.js";
import { textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";

export const sharesFile = "markers.csv";
export const any = "*";

export interface Share {
  marker: string;
  /** An id, or `*`. */
  student: string;
  /** An item that a person marks, `total` for all that needs a look, or `*`. */
  item: string;
}

const columns = ["marker", "student", "item"] as const;

export function parseShares(bytes: Buffer | undefined, file: string): Share[] {
  if (!bytes || textOfFile(bytes).trim() === "") return [];
  const isHeader = (headings: string[]): boolean => headings.includes("marker") && headings.includes("student");
  const table = readTable(bytes, file, isHeader, "marker and student");
  return table.rows.map(({ cells, line }) => {
    const [marker, student, item] = columns.map((name) => cells[columnOf(table, name)]);
    if (!marker) throw new UsageError(`${file}:${line}: the marker is missing. Give a name, or delete the row.`);
    return { marker, student: student || any, item: item || any };
  });
}

export function sharesCsv(shares: Share[]): string {
  return csvOf([[...columns], ...shares.map((share) => columns.map((name) => share[name]))]);
}

/** Returns the markers of one student's item. */
export function ownersIn(shares: Share[]): (student: string, item: string) => string[] {
  const byStudent = groupBy(shares, ({ student }) => idKey(student));
  return (student, item) =>
    [idKey(student), any]
      .flatMap((key) => byStudent.get(key) ?? [])
      .flatMap((share) => (share.item === any || idKey(share.item) === idKey(item) ? idKey(share.marker) : []));
}

/** Gives each pile to whoever has least so far, the largest pile first. `shares` are those that were dealt before. */
export function dealt(piles: Omit<Share, "marker">[][], markers: string[], shares: Share[]): Share[] {
  const ownersOf = ownersIn(shares);
  const all = [...shares];
  const loadOf = (marker: string): number => all.filter((share) => idKey(share.marker) === idKey(marker)).length;
  const loads = markers.map((marker) => ({ marker, load: loadOf(marker) }));
  for (const pile of piles.toSorted((a, b) => b.length - a.length)) {
    const owners = pile.map(({ student, item }) => ownersOf(student, item));
    const fresh = pile.filter((_, at) => owners[at]?.length === 0);
    // A student who comes late to a section goes to that section's marker.
    const taker =
      loads.find(({ marker }) => owners.flat().includes(idKey(marker))) ?? loads.toSorted((a, b) => a.load - b.load)[0];
    if (!taker) continue;
    taker.load += fresh.length;
    all.push(...fresh.map((part) => ({ marker: taker.marker, ...part })));
  }
  return all;
}
