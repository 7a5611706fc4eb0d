import type { Results, SubmissionResult } from "../../../model/results.js";
import { rubricLinesOf } from "../decisions.js";
import { remarksOf } from "../remarks.js";
import { markSigns } from "../rubric-line.js";
import { escapeMarkup, oneLine } from "../safe-text.js";
import { caveatsOf, heldWords, mendWords, replayCommandOf, scoreWords, skippedOf } from "../student-view.js";
import { summaryOf } from "../summary.js";
import { hintLines, instructorLines, reasonLines, remarkLines } from "../text/feedback.js";

/** GitHub drops a step summary whole above 1 MiB. */
const maxSummaryBytes = 900_000;

/** Every sign that Markdown gives a meaning becomes an entity, which shows as itself. */
function inline(text: string): string {
  return oneLine(text).replace(/[&<>\\`*_[\]|~#@$!=]|:(?=\S)|(?<=www)\./g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** An HTML block that starts with pre runs to its end tag, and no Markdown is read inside it. */
function block(lines: string[]): string {
  return lines.length === 0 ? "" : `<pre>\n${escapeMarkup(lines.join("\n"))}\n</pre>`;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows.map((row) => row.map(inline))]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

function partsOf(results: Results, result: SubmissionResult, path: string): string[] {
  const rubric = rubricLinesOf(result).map(({ title, points, mark, notes }) => [
    markSigns[mark],
    notes.length > 0 ? `${title}. ${notes.join(" ")}` : title,
    points,
  ]);
  const remarks = remarksOf(result);
  return [
    `## ${inline(`${results.title}, ${result.id}: ${scoreWords(result)}`)}`,
    ...caveatsOf(results).map(inline),
    inline(heldWords(result) ?? ""),
    inline(mendWords(result) ?? ""),
    rubric.length > 0 ? table([" ", "Item", "Points"], rubric) : "",
    block(instructorLines(results, result)),
    block(reasonLines(result)),
    block(hintLines(result, remarks)),
    ...remarks.flatMap((remark) => [
      `### ${inline(remark.title)} (${inline(remark.decided ?? (remark.cost > 0 ? `-${remark.cost}` : "no cost"))})`,
      block(remarkLines(remark, remark.example && replayCommandOf(results, remark.example, path))),
    ]),
    ...skippedOf(result).map(({ why, checks }) =>
      inline(`Not tried: ${checks.map(({ title }) => title).join("; ")}. ${why}`),
    ),
    ...result.notes.map((note) => inline(`Note: ${note}`)),
  ];
}

export function markdownOf(results: Results, path = ".", maxBytes: number = maxSummaryBytes): string {
  const { submissions } = results;
  const rows = submissions.map((each) => [each.id, scoreWords(each), summaryOf(each)]);
  const overview =
    submissions.length > 1 ? [`# ${inline(results.title)}`, table(["Student", "Score", "Findings"], rows)] : [];
  let text = "";
  let bytes = 0;
  for (const result of [undefined, ...submissions]) {
    for (const part of (result ? partsOf(results, result, path) : overview).filter(Boolean)) {
      bytes += Buffer.byteLength(part) + 2;
      if (bytes > maxBytes) return `${text}The rest is left out for its length.\n`;
      text += `${part}\n\n`;
    }
  }
  return text;
}
