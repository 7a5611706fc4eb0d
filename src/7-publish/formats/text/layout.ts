import wrapAnsi from "wrap-ansi";
import { printable } from "../safe-text.js";

export const pageWidth = 80;

/** Breaks text at spaces to fit the page. `first` stands before the first line, and spaces before the others. */
export function wrap(text: string, first = ""): string[] {
  const words = printable(text).replace(/\s+/g, " ").trim();
  const lines = words === "" ? [] : wrapAnsi(words, pageWidth - first.length, { hard: true }).split("\n");
  return lines.map((line, index) => (index === 0 ? first : " ".repeat(first.length)) + line);
}

export function clipped(line: string, width: number): string {
  return line.length > width ? `${line.slice(0, width - 1).replace(/\p{Cs}$/u, "")}…` : line;
}

/** A program's text, line for line, set off by a bar. */
export function quoted(lines: string[], indent: string, most = 24): string[] {
  const shown = lines
    .slice(0, most)
    .map((line) => clipped(`${indent}| ${printable(line).replaceAll("\t", "    ")}`.trimEnd(), pageWidth));
  return lines.length > most ? [...shown, `${indent}  (${lines.length - most} more lines)`] : shown;
}

export function listed(names: string[], most = 12): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
