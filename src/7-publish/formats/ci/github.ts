import { posix } from "node:path";
import type { Results, SubmissionResult } from "../../../model/results.js";
import type { CellPlace } from "../../../model/submission.js";
import type { Problem } from "../../../model/transcript.js";
import { commentsOnCode } from "../decisions.js";
import { placesToLookAt } from "../hints.js";
import { remarksOf } from "../remarks.js";
import { printable } from "../safe-text.js";
import { caveatsOf, forStudent, placeOf } from "../student-view.js";
import { reasonLines } from "../text/feedback.js";
import { clipped } from "../text/layout.js";

const levels = ["error", "warning", "notice"] as const;

interface Annotation {
  level: (typeof levels)[number];
  title: string;
  message: string;
  file?: string;
  line?: number;
  cell?: CellPlace;
}

/** The runner keeps this many of each level in a step, and 4,096 characters of each. */
const maxAnnotations = 10;
const maxLength = 1000;

function encoded(text: string, signs: RegExp): string {
  const percent = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return printable(clipped(text, maxLength)).replace(signs, percent).replaceAll("##[", "## [");
}

function commandOf({ level, title, message, file, line = 1, cell }: Annotation, folder: string): string {
  // GitHub counts the lines of a notebook's JSON, so the cell is named in words.
  const at = cell && !cell.inScript ? 1 : line;
  const words = cell ? `${placeOf({ file, line, cell })}: ${message}` : message;
  const properties = { ...(file && { file: posix.join(folder, file), line: String(at) }), title };
  const list = Object.entries(properties).map(([name, value]) => `${name}=${encoded(value, /[%\r\n:,]/g)}`);
  return `::${level} ${list.join(",")}::${encoded(words, /[%\r\n]/g)}\n`;
}

function annotationsFor(result: SubmissionResult): Annotation[] {
  const at = (place: Partial<Problem> = {}): Pick<Annotation, "file" | "line" | "cell"> => ({
    file: place.file ?? result.sources[0]?.path,
    line: place.line,
    cell: place.cell,
  });
  const remarks = remarksOf(result);
  const { problem, reason } = result;
  // A crash is on its line already.
  const isNews = (message: string): boolean =>
    message !== problem?.message && !remarks.some((remark) => remark.problem?.message === message);
  // What was not graded is no fault in any line.
  const whole: Annotation = problem
    ? { level: "error", title: "It does not build", message: problem.message, ...at(problem) }
    : { level: "error", title: "Not graded", message: reasonLines(result).join(" ") };
  return [
    ...(reason === undefined ? [] : [whole]),
    ...commentsOnCode(result).map(
      (each): Annotation => ({ level: "notice", title: "From your instructor", message: each.words, ...at(each) }),
    ),
    ...remarks.map(
      ({ title, cost, paragraphs, problem }): Annotation => ({
        level: cost > 0 ? "error" : "notice",
        title,
        message: [...paragraphs, problem?.message].filter(Boolean).join(" "),
        ...at(forStudent(result).hints?.find(({ slip }) => slip === title) ?? problem),
      }),
    ),
    ...placesToLookAt(result)
      .filter(({ messages }) => messages.some(isNews))
      .map(
        (each): Annotation => ({
          level: "warning",
          title: "Where to look",
          message: each.messages.join(" "),
          ...at(each),
        }),
      ),
  ];
}

/** Workflow commands that put each remark and hint on the student's own line. `folder` leads from the repository to the program. */
export function annotationsOf(results: Results, folder = "."): string {
  const caveats = caveatsOf(results).map(
    (message): Annotation => ({ level: "notice", title: "Not in this score", message }),
  );
  const all = [...caveats, ...results.submissions.flatMap(annotationsFor)];
  const shown = levels.flatMap((level): Annotation[] => {
    const alike = all.filter((each) => each.level === level);
    if (alike.length <= maxAnnotations) return alike;
    const first = alike.slice(0, maxAnnotations - 1);
    return [...first, { level, title: "And more", message: `${alike.length - first.length} more are in the report.` }];
  });
  return shown.map((each) => commandOf(each, folder)).join("");
}
