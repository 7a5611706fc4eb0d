import { type Cell, type Row, rowDiffers, sideBySide } from "../../../compare/side-by-side.js";
import type { Difference, Example } from "../../../model/evaluation.js";
import { linesOf } from "../../../model/transcript.js";
import { printable } from "../safe-text.js";
import { clipped, pageWidth, quoted, wrap } from "./layout.js";

const gap = 4;
const shownFiles = 3;

const shown = ({ text }: Cell): string => printable(text).replaceAll("\t", " ");
const textOf = (cells: Cell[] = []): string => cells.map(shown).join("");
const marksOf = (cells: Cell[] = []): string =>
  cells.map((cell) => (cell.differs ? "^" : " ").repeat(shown(cell).length)).join("");
const isGap = (row: Row): boolean => !row.expected && !row.actual;

/** One side of a comparison on its own. A line that is too long is shown from near its first difference. */
function stacked(rows: Row[], side: keyof Row, room: number): string[] {
  return rows.flatMap((row) => {
    if (!row[side]) return isGap(row) ? ["..."] : [];
    const [text, marks] = [textOf(row[side]), marksOf(row[side])];
    if (text.length <= 2 * room) {
      const starts = text.length > room ? [0, room] : [0];
      return starts.flatMap((at) => [
        text.slice(at, at + room),
        ...(marks.slice(at, at + room).includes("^") ? [marks.slice(at, at + room)] : []),
      ]);
    }
    const start = Math.max(0, marks.indexOf("^") - room / 2);
    return [
      clipped(start > 0 ? `…${text.slice(start + 1)}` : text, room),
      ...(marks.includes("^") ? [marks.slice(start, start + room)] : []),
    ];
  });
}

/** Expected beside actual, or above it where the page is too narrow, with ^ under what differs. */
export function differenceLines(difference: Difference, indent: string): string[] {
  const rows = sideBySide(difference);
  const widthOf = (side: keyof Row): number =>
    Math.max("Expected".length, ...rows.map((row) => textOf(row[side]).length));
  const room = pageWidth - indent.length;
  const left = widthOf("expected") + gap;
  const inset = (line: string): string => `  ${line}`;
  const lines =
    left + widthOf("actual") > room
      ? [
          "Expected:",
          ...stacked(rows, "expected", room - 2).map(inset),
          "Yours:",
          ...stacked(rows, "actual", room - 2).map(inset),
        ]
      : [
          `${"Expected".padEnd(left)}Yours`,
          ...rows.flatMap((row) => [
            isGap(row) ? "..." : textOf(row.expected).padEnd(left) + textOf(row.actual),
            ...(rowDiffers(row)
              ? [(marksOf(row.actual).includes("^") ? "" : marksOf(row.expected)).padEnd(left) + marksOf(row.actual)]
              : []),
          ]),
        ];
  return lines.map((line) => (indent + line).trimEnd());
}

export function exampleLines({ files, input, difference, dialog }: Example, indent: string): string[] {
  const inner = `${indent}  `;
  const names = Object.keys(files);
  // With no file, as in a program that makes up its own grid, what was on the screen is the input.
  const screen =
    names.length === 0 &&
    /\n.*\n/.test(dialog[0]?.printed ?? "") &&
    dialog.length <= 2 &&
    difference.label !== "output";
  return [
    ...names
      .slice(0, shownFiles)
      .flatMap((name) => [
        ...wrap(`With this ${name}:`, indent),
        ...quoted(linesOf((files[name] ?? "").trimEnd()), inner),
      ]),
    ...(screen
      ? [
          `${indent}Your program showed:`,
          ...quoted(linesOf(dialog[0]?.printed.replace(/^\n+/, "").trimEnd() ?? ""), inner),
        ]
      : []),
    ...(input.length > 0 ? [`${indent}We typed:`, ...quoted(input, inner)] : []),
    ...wrap(`We compared: ${difference.label}`, indent),
    ...differenceLines(difference, inner),
  ];
}
