import { escaped, patternOf } from "./lines.js";

/** How a row of a grid is written: `3 | a, b |` has the lead `3 | `, the gap `, ` and the trail ` |`. */
export interface RowForm {
  lead: string;
  /** Absent where it is not known. A row with spaces in it is then cut at those. */
  gap?: string;
  trail: string;
}

export const bareRow: RowForm = { lead: "", trail: "" };

/** Fewer values in a row than this may as well be a sentence. */
const fewestCells = 3;

/** A list's quotes change with what is in them. */
const withEitherQuote = (pattern: string): string => pattern.replace(/['"]/g, "['\"]");

/** Rows may be labelled with letters as well as with numbers. */
function edgePattern(text: string): string {
  const labels = text.match(/(?<!\p{L})\p{L}(?!\p{L})/gu) ?? [];
  return withEitherQuote(patternOf(text, labels.join("")));
}

/** A list of lists has one bracket more at its start and its end, and may have a comma after each row. */
function unnested(line: string): string {
  return line.replace(/^\[ ?\[/, "[").replace(/\] ?[\],]$/, "]");
}

/** The form of the longest stretch of evenly spaced values in a line. */
export function formOf(printed: string, values: string): RowForm | undefined {
  const line = unnested(printed);
  const places = line.split("").flatMap((character, at) => (values.includes(character) ? at : []));
  const gaps = places.slice(1).map((place, at) => line.slice((places[at] ?? 0) + 1, place));
  let [best, start] = [{ from: 0, to: 0 }, 0];
  for (const [at, gap] of gaps.entries()) {
    if (gap !== gaps[start]) start = at;
    if (at + 1 - start > best.to - best.from) best = { from: start, to: at + 1 };
  }
  const gap = gaps[best.from] ?? "";
  if (best.to - best.from + 1 < fewestCells || /[\p{L}\d]/u.test(gap)) return undefined;
  const [lead, trail] = [line.slice(0, places[best.from]), line.slice((places[best.to] ?? 0) + 1)];
  return { lead: edgePattern(lead), gap, trail: edgePattern(trail) };
}

/** Returns what cuts a line of this form into its cells. */
export function cutterFor({ lead, gap, trail }: RowForm): (line: string) => string[] | undefined {
  // A heading with no line ending stands before the first row.
  const row = new RegExp(`^(?:\\p{L}[\\p{L} ]{2,}: ?)?${lead} ?(.+?) ?${trail}$`, "u");
  const divider = withEitherQuote(escaped(gap?.trim() ?? "")).replaceAll(" ", " ?");
  const cell = new RegExp(`(\\S+?)(?: ?${divider} ?|$)`, "guy");
  return (line) => {
    const body = row.exec(unnested(line))?.[1];
    if (body === undefined) return undefined;
    if (divider === "") return gap === " " || body.includes(" ") ? body.split(" ") : [...body];
    const found = [...body.matchAll(cell)];
    const isWhole = found.map(([text]) => text).join("") === body;
    // A list doubles a backslash.
    return isWhole ? found.map(([, text = ""]) => (text === "\\\\" ? "\\" : text)) : undefined;
  };
}
