import Table from "cli-table3";
import { oneLine } from "../safe-text.js";
import { pageWidth } from "./layout.js";

/** The library's layout time grows with the square of the rows, so a long table is laid out in parts. */
const rowsAtOnce = 25;
const maxColumn = 28;
const padding = 3;

/** A table that fits the page: the last column takes what room the others leave, and wraps. */
export function tableText(head: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const needed = head.map((title, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), title.length),
  );
  const widths = needed.slice(0, -1).map((width) => Math.min(width, maxColumn));
  widths.push(
    Math.min(needed.at(-1) ?? 0, pageWidth - 1 - widths.reduce((sum, width) => sum + width + padding, padding)),
  );
  const lines: string[] = [];
  for (let start = 0; start === 0 || start < cells.length; start += rowsAtOnce) {
    const table = new Table({
      ...(start === 0 && { head }),
      colWidths: widths.map((width) => width + padding - 1),
      wordWrap: true,
      style: { head: [], border: [], compact: true },
    });
    table.push(...cells.slice(start, start + rowsAtOnce));
    const part = table.toString().split("\n");
    lines.pop();
    lines.push(...(start === 0 ? part : part.slice(1)));
  }
  return lines.join("\n");
}
