import wrapAnsi from "wrap-ansi";
import { textOf } from "../../../model/transcript.js";
import { printable } from "../safe-text.js";

export const pageWidth = 80;

const wrapped = new Map<string, string[]>();
const mostRemembered = 5000;

/** Measuring characters is slow. Most lines are plain and short, and most of the others are in many reports. */
function linesWithin(width: number, text: string, trim: boolean): string[] {
  if (text.length <= width && /^[ -~]*$/.test(text)) return [text];
  if (wrapped.size > mostRemembered) wrapped.clear();
  const key = `${width} ${trim} ${text}`;
  const lines = wrapped.get(key) ?? wrapAnsi(text, width, { hard: true, trim }).split("\n");
  if (text.length < 10 * pageWidth) wrapped.set(key, lines);
  return lines;
}

/** Breaks text at spaces to fit the page. `first` stands before the first line, and spaces before the others. */
export function wrap(text: string, first = ""): string[] {
  const words = printable(text).replace(/\s+/g, " ").trim();
  const lines = words === "" ? [] : linesWithin(pageWidth - first.length, words, true);
  return lines.map((line, index) => (index === 0 ? first : " ".repeat(first.length)) + line);
}

export function clipped(line: string, width: number): string {
  return line.length > width ? `${line.slice(0, width - 1).replace(/\p{Cs}$/u, "")}…` : line;
}

/** Where each piece of a line starts and ends, if it is broken after spaces to fit. Marks under it break alike. */
export function breaksOf(line: string, width: number): [number, number][] {
  const pieces: [number, number][] = [];
  for (let start = 0; start < line.length || pieces.length === 0; ) {
    const afterSpace = line.lastIndexOf(" ", start + width - 1) + 1;
    const end = start + width < line.length && afterSpace > start ? afterSpace : start + width;
    pieces.push([start, end]);
    start = end;
  }
  return pieces;
}

const maxQuotedWidth = 4 * pageWidth;

/** A program's text, line for line, set off by a bar. A long line goes on without one. */
export function quoted(lines: string[], indent: string, most = 24): string[] {
  const shown = lines.slice(0, most).flatMap((line) => {
    const text = clipped(printable(line).replaceAll("\t", "    ").trimEnd(), maxQuotedWidth);
    const pieces = linesWithin(pageWidth - indent.length - 2, text, false);
    return pieces.map((piece, at) => `${indent}${at === 0 ? "|" : " "} ${piece}`.trimEnd());
  });
  return lines.length > most ? [...shown, `${indent}  (${lines.length - most} more lines)`] : shown;
}

/** A heading over a list, or nothing if the list is empty. */
export function section(title: string, entries: string[]): string[] {
  return entries.length === 0 ? [] : [title, ...entries.flatMap((entry) => wrap(entry, "  - "))];
}

/** With an empty line between those that have anything. */
export function paragraphs(sections: string[][]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map(textOf)
    .join("\n");
}
