import { stripVTControlCharacters } from "node:util";

/** No answer or prompt is longer, and a bound keeps the patterns that are made from a student's text quick. */
const longestLine = 400;

/** The lines that a person would see: no colour codes, no empty lines, and single spaces. */
export function plainLines(printed: string): string[] {
  return stripVTControlCharacters(printed)
    .split("\n")
    .map((line) =>
      line
        .replace(/\s{2,}|[^\S ]/g, " ")
        .trim()
        .slice(-longestLine),
    )
    .filter((line) => line !== "");
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

const pieces = /\d+(?:,\d{3}(?!\d))*|([^\p{L}\d\s])\1{2,}|./gsu;
const anyNumber = " ?-?\\d+(?:,\\d{3})*(?!\\d)";
const anyValue = "\\S{1,3}?";

/**
 * A regular expression's source for the same words about other data. Numbers, the length of a rule, and the characters
 * of `data` may all be different.
 */
export function patternOf(text: string, data = ""): string {
  const parts = (text.match(pieces) ?? []).map((piece) => {
    const [first = "", second] = piece;
    if (/\d/.test(first)) return anyNumber;
    if (second !== undefined) return `${escaped(first)}+`;
    if (piece === " ") return " ?";
    return data.includes(piece) ? anyValue : escaped(piece);
  });
  return parts.filter((part, at) => part !== anyValue || parts[at - 1] !== anyValue).join("");
}

/** Matches every line that is worded like this one. */
export function wordedLike(line: string, data = ""): RegExp {
  return new RegExp(`^${patternOf(line, data)}$`, "u");
}

/** A line that holds one character or one number, and nothing else. */
export function isBare(line: string): boolean {
  return /^(\S|\d+)$/.test(line);
}

function shapeOf(line: string): string {
  return line.replace(/ ?\d+(,\d{3})*/g, "#").replace(/([^\p{L}\d\s])\1{2,}/gu, "$1$1");
}

/** The lines of a reply without those that the program prints on every turn. `usual` is the text of another turn. */
export function newLines(printed: string, usual: string): string[] {
  const lines = plainLines(printed);
  // Each is taken off only once, and from the end, since an answer may be worded like a line of the menu.
  const shapes = lines.map(shapeOf);
  for (const known of plainLines(usual).slice(-60).reverse()) {
    const hasWords = /\p{L}{2}/u.test(known);
    // The only bare number or character is the answer, whatever else looks like it.
    const isAnswer = isBare(known) && lines.filter(isBare).length < 2;
    const at = isAnswer ? -1 : shapes.lastIndexOf(shapeOf(known));
    // An answer with no line ending runs into the menu.
    const joined = hasWords && known.length > 5 ? lines.findLastIndex((line) => line.endsWith(known)) : -1;
    if (at >= 0) for (const list of [lines, shapes]) list.splice(at, 1);
    else if (joined >= 0) lines[joined] = lines[joined]?.slice(0, -known.length).trim() ?? "";
  }
  return lines;
}

export function isMarkedAsDebug(line: string): boolean {
  return /\b(debug|dbg)/i.test(line);
}
