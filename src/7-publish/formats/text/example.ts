import { type Cell, type Row, sideBySide } from "../../../compare/side-by-side.js";
import type { Difference, Example } from "../../../model/evaluation.js";
import { linesOf } from "../../../model/transcript.js";
import { comparisonWords, inputBlocksOf, outcomeOf, stderrTitle, stopWords } from "../example-words.js";
import { printable } from "../safe-text.js";
import { breaksOf, clipped, pageWidth, quoted, wrap } from "./layout.js";

const gap = 4;
const shownFiles = 3;
/** A line that would fill more than this many is shown from near its first difference. */
const maxWrappedLines = 4;
const missingLine = "<- this line is missing";

type Side = "expected" | "actual";

const shown = ({ text }: Cell): string => printable(text).replaceAll("\t", "→");
const textOf = (cells: Cell[] = []): string => cells.map(shown).join("");
const marksOf = (cells: Cell[] = []): string =>
  cells.map((cell) => (cell.differs ? "^" : " ").repeat(shown(cell).length || Number(cell.differs))).join("");
const isGap = (row: Row): boolean => !row.expected && !row.actual;
const ifMarked = (marks: string): string[] => (marks.includes("^") ? [marks] : []);

/** One side of a comparison on its own. */
function stacked(rows: Row[], side: Side, room: number): string[] {
  return rows.flatMap((row) => {
    if (!row[side]) return isGap(row) ? ["..."] : row.isMissing ? ["(a line is missing here)"] : [];
    const [text, marks] = [textOf(row[side]), marksOf(row[side])];
    if (text.length <= maxWrappedLines * room)
      return breaksOf(text, room).flatMap((piece) => [text.slice(...piece), ...ifMarked(marks.slice(...piece))]);
    const start = Math.max(0, marksOf(row.actual).indexOf("^") - Math.floor(room / 2));
    return [
      clipped(start > 0 ? `…${text.slice(start + 1)}` : text, room),
      ...ifMarked(marks.slice(start, start + room)),
    ];
  });
}

/** Expected beside actual, or above it where the page is too narrow, with ^ under what the program got wrong. */
export function differenceLines(difference: Difference, indent: string): string[] {
  const rows = sideBySide(difference);
  const yours = (row: Row): string => (row.isMissing ? missingLine : textOf(row.actual));
  const widthOf = (texts: string[]): number => Math.max("Expected".length, ...texts.map((text) => text.length));
  const room = pageWidth - indent.length;
  const left = widthOf(rows.map((row) => textOf(row.expected))) + gap;
  const inset = (line: string): string => `  ${line}`;
  const lines =
    left + widthOf(rows.map(yours)) > room || difference.kind === "unread"
      ? [
          "Expected:",
          ...stacked(rows, "expected", room - 2).map(inset),
          ...(difference.kind === "unread" && difference.actual === "" ? [] : ["Yours:"]),
          ...stacked(rows, "actual", room - 2).map(inset),
        ]
      : [
          `${"Expected".padEnd(left)}Yours`,
          ...rows.flatMap((row) => [
            isGap(row) ? "..." : textOf(row.expected).padEnd(left) + yours(row),
            ...ifMarked(" ".repeat(left) + marksOf(row.actual)),
          ]),
        ];
  return lines.map((line) => (indent + line).trimEnd());
}

export function exampleLines(example: Example, indent: string): string[] {
  const { files, input, difference, dialog, stderr } = example;
  const inner = `${indent}  `;
  const block = (title: string, lines: string[]): string[] => [...wrap(`${title}:`, indent), ...quoted(lines, inner)];
  const names = Object.keys(files);
  const opening = dialog[0]?.printed ?? "";
  // With no file, as in a program that makes up its own grid, what was on the screen is the input.
  const isOutputShown = difference.label.startsWith("output") || (example.driver ?? example.calls) !== undefined;
  const isScreenInput = names.length === 0 && /\n.*\n/.test(opening) && input.length <= 1 && !isOutputShown;
  const { quote } = difference;
  return [
    ...names.slice(0, shownFiles).flatMap((name) => block(`With this ${name}`, linesOf((files[name] ?? "").trimEnd()))),
    ...(isScreenInput ? block("Your program showed", linesOf(opening.replace(/^\n+/, "").trimEnd())) : []),
    ...inputBlocksOf(example).flatMap(({ title, lines }) => block(title, lines)),
    ...wrap(stopWords(example) ?? "", indent),
    ...(quote && !(isScreenInput && input.length === 0) ? block("Your program printed", linesOf(quote)) : []),
    ...(stderr ? block(stderrTitle, linesOf(stderr)) : []),
    ...(outcomeOf(example)?.flatMap(({ title, lines }) => block(title, lines)) ?? [
      ...wrap(comparisonWords(example), indent),
      ...differenceLines(difference, inner),
    ]),
  ];
}
