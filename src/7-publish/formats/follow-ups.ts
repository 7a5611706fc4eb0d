// The follow-ups of a class, for the instructor.
import { markerWords } from "../../6-class/markers.js";
import { gradebookScore } from "../../6-class/settled.js";
import { csvOf } from "../../files/csv-text.js";
import type { FollowUp } from "../../model/follow-up.js";
import type { Results } from "../../model/results.js";
import { oneLine } from "./safe-text.js";

export interface FollowUpLine extends Pick<FollowUp, "id" | "about" | "students" | "state" | "note" | "at" | "marker"> {
  names: string[];
  answer: string;
  /** For a regrade request: the score when it was noted, and now. */
  scoreThen?: number;
  scoreNow?: number;
}

/** Each marker's latest answer, so that none is lost where two have answered. */
function answerOf({ answers }: FollowUp): string {
  const latest = [...new Map(answers.map((each) => [each.marker, each])).values()];
  if (latest.length < 2) return latest[0]?.answer ?? "";
  return latest.map(({ marker, state, answer }) => `${markerWords(marker)} (${state}): ${answer}`).join(" ");
}

export function followUpLinesOf({ followUps = [], submissions }: Results): FollowUpLine[] {
  const byId = new Map(submissions.map((result) => [result.id, result]));
  return followUps.map((followUp) => {
    const { answers, ...line } = followUp;
    const results = line.students.map((id) => byId.get(id));
    return {
      ...line,
      names: line.students.map((id, at) => results[at]?.student.name ?? id),
      answer: answerOf(followUp),
      scoreNow: line.about === "regrade" && results[0] ? (gradebookScore(results[0]) ?? undefined) : undefined,
    };
  });
}

export function followUpsCsv(lines: FollowUpLine[]): string {
  const header = [
    "id",
    "about",
    "students",
    "names",
    "state",
    "note",
    "answer",
    "score_then",
    "score_now",
    "marker",
    "time",
  ];
  const rows = lines.map(
    ({ id, about, students, names, state, note, answer, scoreThen, scoreNow, marker = "", at }) => [
      ...[id, about, students.join(" "), names.join(" and "), state, note, answer].map(oneLine),
      ...[scoreThen, scoreNow, oneLine(marker), oneLine(at)],
    ],
  );
  return csvOf([header, ...rows]);
}
