import { decisionsOf } from "../../6-class/apply.js";
import { markerWords } from "../../6-class/markers.js";
import { changedWords, openReview } from "../../6-class/settled.js";
import { commentsOnCode, rubricLinesOf, withCell } from "../../7-publish/formats/decisions.js";
import { allRemarksOf, costWords, type Remark } from "../../7-publish/formats/remarks.js";
import { describeProblem, placeOf, skippedOf } from "../../7-publish/formats/student-view.js";
import { withTitles } from "../../7-publish/formats/summary.js";
import { timeWords } from "../../7-publish/formats/timing.js";
import { groupBy } from "../../model/group-by.js";
import type { SubmissionResult } from "../../model/results.js";
import { listed } from "../../model/words.js";
import type { DisputeView, FileView, LineNote, StudentView, Token } from "../api.js";
import type { Snapshot } from "../state/snapshot.js";
import { decisionWords, originWords } from "./decision-words.js";
import { highlighted } from "./highlight.js";
import { maskFor, type Names, neutralFileName, withEachText } from "./names.js";

const handedInAgain =
  "it was handed in again, so remove what no longer holds, and then say that the score stands for this student";

function notesIn(path: string, result: SubmissionResult, remarks: Remark[]): LineNote[] {
  const { hints = [], problem } = result;
  const problems = [problem, ...remarks.map((remark) => remark.problem)].flatMap((each) => each ?? []);
  const isHinted = ({ file, line }: { file?: string; line?: number }): boolean =>
    hints.some((hint) => hint.kind === "crash" && hint.file === file && hint.line === line);
  const notes = [
    ...hints.map(({ edit, message, ...place }) => ({
      ...place,
      kind: "hint" as const,
      words: edit ? `${message}\nThe edit: ${edit}` : message,
    })),
    ...problems
      .filter((each) => !isHinted(each))
      .map((each) => ({ ...each, kind: "hint" as const, words: each.message })),
    ...commentsOnCode(result).map((each) => ({ ...each, kind: "comment" as const })),
  ].flatMap(({ file, line, kind, words }) => (file === path && line ? { line, kind, words } : []));
  return [...new Map(notes.map((note) => [JSON.stringify(note), note])).values()];
}

function filesOf(result: SubmissionResult, remarks: Remark[], names: Names): Promise<FileView[]> {
  const mask = maskFor(result, names);
  const masked = ([text, kind]: Token): Token => [
    (kind === "comment" || kind === "string" ? mask.comment : mask.text)(text),
    kind,
  ];
  return Promise.all(
    result.sources.map(async (file, at) => ({
      path: file.path,
      title: names.areHidden ? neutralFileName(file.path, at) : mask.text(file.path),
      lines: (await highlighted(file, result.language)).map((line) => line.map(masked)),
      cells: file.cells,
      notes: notesIn(file.path, result, remarks).map((note) => ({
        ...note,
        words: (note.kind === "comment" ? names.hide : mask.text)(note.words),
      })),
    })),
  );
}

function maskedLines(code: string, mask: ReturnType<typeof maskFor>): string {
  return code.replace(/(#|\/\/|\/\*).*/g, mask.comment);
}

function disputesOf({ id }: SubmissionResult, snapshot: Snapshot, names: Names): DisputeView[] {
  const { disputes, live } = snapshot.standing;
  const open = new Set(snapshot.students.get(id)?.disputes?.flatMap((each) => each.map(({ entry }) => entry)));
  return disputes
    .filter(([first]) => first?.student === id && open.has(first.entry))
    .map((dispute) => ({
      sides: [...groupBy(dispute, ({ marker }) => marker)].map(([marker, own]) => ({
        marker: markerWords(marker),
        words: own.map((each) => decisionWords(each, snapshot, names)).join("; "),
        entries: own.flatMap(({ entry }) => entry ?? []),
      })),
      settlements: live.flatMap((each) =>
        each.kind === "settle" && each.student === id && dispute.some(({ entry = "" }) => each.keeps.includes(entry))
          ? each.id
          : [],
      ),
    }));
}

function attemptsOf({ attempt, attempts = [], member }: SubmissionResult): StudentView["attempts"] {
  return (member ? [] : attempts).map(({ number, submittedAt = "", score, finalScore }) => ({
    number,
    when: timeWords(submittedAt),
    score: score === finalScore ? `${score ?? "not graded"}` : `${finalScore} (${score} before lateness)`,
    counts: number === attempt,
  }));
}

/** All that the instructor sees of one student, hidden cases included. */
export async function studentViewOf(result: SubmissionResult, snapshot: Snapshot, names: Names): Promise<StudentView> {
  const { id, fingerprint, items, student, problem, reason, language } = result;
  const remarks = allRemarksOf(result);
  const who = names.areHidden ? [] : [names.labelOf(id) === id ? [] : id, student.name ? (student.group ?? []) : []];
  const mask = maskFor(result, names);
  // The lines of a diff may have comments in them.
  const slips = result.mend?.slips.map((slip) => ({
    ...slip,
    diff: slip.diff.map((hunk) => ({
      ...hunk,
      before: maskedLines(hunk.before, mask),
      after: maskedLines(hunk.after, mask),
    })),
  }));
  const words = {
    about: [...who, language ?? [], student.submittedAt ? timeWords(student.submittedAt) : []].flat().join(" · "),
    open: openReview(result).map((reason) => (reason === changedWords ? handedInAgain : withTitles(reason, result))),
    reason: problem ? `${describeProblem(problem)}\n\n${reason}` : reason,
    mend: result.mend && slips && !result.member ? { ...result.mend, slips } : undefined,
    disputes: disputesOf(result, snapshot, names),
    attempts: attemptsOf(result),
    rubric: rubricLinesOf(result),
    decisions: decisionsOf(result).map((decision) => ({
      // What the team has is removed there, and not for one member.
      entry: decision.ofTeam ? undefined : decision.entry,
      reuses: decision.reuses,
      words: decisionWords(decision, snapshot, names),
      origin: [
        decision.onCode?.line ? `at ${placeOf(withCell(decision.onCode, result))}` : originWords(decision, result),
        ...(decision.marker ? [`by ${decision.marker}`] : []),
        ...(decision.fingerprint !== fingerprint ? ["for an earlier version"] : []),
      ].join(", "),
    })),
    remarks: remarks.map((remark) => ({
      title: remark.title,
      cost: costWords({ ...remark, decided: remark.decided && "decided by you" }, "−"),
      paragraphs: [...remark.paragraphs, ...(remark.problem ? [describeProblem(remark.problem)] : [])],
      example: remark.example,
    })),
    notes: [
      ...skippedOf(result).map(
        ({ why, checks }) =>
          `Not tried: ${listed(
            checks.map(({ title }) => title),
            4,
          )}. ${why}`,
      ),
      ...result.notes,
    ],
  };
  const files = await filesOf(result, remarks, names);
  const marks = decisionsOf(result).flatMap(({ item, points, entry, scope, marker }) =>
    points === undefined
      ? []
      : { item, points, entry: scope === "student" && marker === snapshot.viewer.marker ? entry : undefined },
  );
  return { id, fingerprint, items, marks, files, ...withEachText(words, mask.text) };
}
