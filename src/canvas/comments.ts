// The last line of each comment that `canvas push` writes says what it wrote. So Canvas itself holds the record, and
// a push from another machine, or after a failure, knows what is its own.
import { hashOf } from "../model/hash.js";
import type { CanvasSubmission } from "./api.js";

export interface Receipt {
  points: number;
  /** A hash of the report. */
  report: string;
  /** The push set the late status, so that is no sign that a person forgave the lateness. */
  setStatus: boolean;
}

const longestReport = 15_000;
const receiptLine = /\[gridgrade ([\d.]+) ([\da-f]{8})( late)?\]\s*$/;

export const reportHashOf = (report: string): string => hashOf([report]).slice(0, 8);

/** Canvas takes a comment with a tag in it for HTML, and folds a line that starts with >. An unseen character prevents both. */
export function commentOf(report: string, { points, report: hash, setStatus }: Receipt): string {
  const whole =
    report.length > longestReport
      ? `${report.slice(0, longestReport).replace(/[^\n]*$/, "")}(The rest is cut off.)\n`
      : report;
  const inert = whole.replace(/<(?=\S)|&(?=[#\w]+;)/g, "$&\u2060").replace(/^ *(?=>)/gm, "$&\u2060");
  return `${inert}\n[gridgrade ${points} ${hash}${setStatus ? " late" : ""}]`;
}

/** The oldest first. A student can write such a line too, so theirs are passed over. */
export function receiptsIn({ submission_comments }: CanvasSubmission, students: ReadonlySet<string>): Receipt[] {
  return (submission_comments ?? []).flatMap(({ author_id, comment }) => {
    const [, points, report, late] = (!students.has(author_id ?? "") && receiptLine.exec(comment ?? "")) || [];
    return report ? { points: Number(points), report, setStatus: late !== undefined } : [];
  });
}
