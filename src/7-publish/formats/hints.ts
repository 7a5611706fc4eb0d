import { slipGroupsOf } from "../../6-class/groups.js";
import type { Hint } from "../../model/evaluation.js";
import { groupBy } from "../../model/group-by.js";
import { diffInOneLine } from "../../model/mend.js";
import type { Results, SubmissionResult } from "../../model/results.js";
import type { CellPlace } from "../../model/submission.js";
import type { Problem } from "../../model/transcript.js";
import type { Remark } from "./remarks.js";
import { forStudent, placeOf } from "./student-view.js";

/** A line of the student's source, with all that the hints say of it. */
export interface PlaceToLookAt {
  file: string;
  line: number;
  cell?: CellPlace;
  code: string;
  messages: string[];
}

export function codeAt({ sources }: SubmissionResult, { file, line = 0 }: Omit<Problem, "message">): string {
  return sources.find(({ path }) => path === file)?.text.split("\n")[line - 1] ?? "";
}

/** The surest first. They hold no edit, nothing that rests on a hidden case, and no crash that is `told` in a remark. */
export function placesToLookAt(result: SubmissionResult, told: Remark[] = []): PlaceToLookAt[] {
  const isTold = ({ kind, file, line }: Hint): boolean =>
    kind === "crash" && told.some(({ problem }) => problem?.file === file && problem.line === line);
  const hints = (forStudent(result).hints ?? []).filter((hint) => !isTold(hint));
  const wordsOf = (hint: Hint): string => {
    const first = hints.find(({ message }) => message === hint.message);
    return first && first.line !== hint.line && hint.kind === "edit"
      ? `The same goes here as at ${placeOf(first)}.`
      : hint.message;
  };
  return [...groupBy(hints, placeOf).values()].flatMap((hints) => {
    const [first] = hints;
    if (!first) return [];
    const { file, line, cell } = first;
    return { file, line, cell, code: codeAt(result, first), messages: hints.map(wordsOf) };
  });
}

/** Each kind of slip with its students and their edits, for the instructor. The commonest comes first. */
export function slipsOf(results: Results): { title: string; edits: { id: string; place: string; edit: string }[] }[] {
  const byId = new Map(results.submissions.map((result) => [result.id, result]));
  return slipGroupsOf(results).map(({ title, students }) => ({
    title,
    edits: students.flatMap((id) => {
      const { hints, mend } = byId.get(id) ?? {};
      const hint = hints?.find(({ slip }) => slip === title);
      // A hint has the edit of its own line only, and that alone may not mend the program.
      const diff = mend?.slips.flatMap((slip) => (slip.title === title ? slip.diff : [])) ?? [];
      return hint ? { id, place: placeOf(hint), edit: diff.length > 0 ? diffInOneLine(diff) : (hint.edit ?? "") } : [];
    }),
  }));
}
