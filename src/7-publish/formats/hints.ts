import { slipGroupsOf } from "../../6-class/groups.js";
import { groupBy } from "../../model/group-by.js";
import type { Results, SubmissionResult } from "../../model/results.js";
import type { CellPlace } from "../../model/submission.js";
import { forStudent, placeOf } from "./student-view.js";

/** A line of the student's source, with all that the hints say of it. */
export interface PlaceToLookAt {
  file: string;
  line: number;
  cell?: CellPlace;
  code: string;
  messages: string[];
}

/** The surest first. They hold no edit, and nothing that rests on a hidden case. */
export function placesToLookAt(result: SubmissionResult): PlaceToLookAt[] {
  return [...groupBy(forStudent(result).hints ?? [], placeOf).values()].flatMap((hints) => {
    const [first] = hints;
    if (!first) return [];
    const { file, line, cell } = first;
    const code = result.sources.find(({ path }) => path === file)?.text.split("\n")[line - 1] ?? "";
    return { file, line, cell, code, messages: hints.map(({ message }) => message) };
  });
}

/** Each kind of slip with its students and their edits, for the instructor. The commonest comes first. */
export function slipsOf(results: Results): { title: string; edits: { id: string; place: string; edit: string }[] }[] {
  const byId = new Map(results.submissions.map((result) => [result.id, result]));
  return slipGroupsOf(results).map(({ title, students }) => ({
    title,
    edits: students.flatMap((id) => {
      const hints = byId.get(id)?.hints?.filter(({ slip }) => slip === title) ?? [];
      return hints.slice(0, 1).map((hint) => ({ id, place: placeOf(hint), edit: hint.edit ?? "" }));
    }),
  }));
}
