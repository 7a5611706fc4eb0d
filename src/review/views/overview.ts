import { decisionsOf } from "../../6-class/apply.js";
import { canRescore } from "../../6-class/rulings.js";
import { gradebookScore, openReview, unmarkedItems } from "../../6-class/settled.js";
import { membersIn } from "../../6-class/teams.js";
import { followUpLinesOf } from "../../7-publish/formats/follow-ups.js";
import { markerLinesOf } from "../../7-publish/formats/markers.js";
import { questionWords } from "../../7-publish/formats/question.js";
import { printable } from "../../7-publish/formats/safe-text.js";
import { scoreWords } from "../../7-publish/formats/student-view.js";
import { groupBy } from "../../model/group-by.js";
import type { SubmissionResult } from "../../model/results.js";
import type { Overview, StudentRow } from "../api.js";
import { ownEntries } from "../state/conflicts.js";
import type { Snapshot } from "../state/snapshot.js";
import { entryWords } from "./decision-words.js";
import { groupsOf } from "./groups.js";
import { type Names, replacerOf } from "./names.js";
import { testsOf } from "./tests.js";

function stateOf(result: SubmissionResult): StudentRow["state"] {
  if (gradebookScore(result) === null) return "held";
  return openReview(result).length > 0 ? "open" : "done";
}

/** The comments that anyone has, the most used first. */
function commentsOf({ standing: { made, comments } }: Snapshot, { hide }: Names): Overview["comments"] {
  const uses = groupBy(made, ({ reuses }) => reuses);
  return [...comments.values()]
    .map((comment) => ({
      ...comment,
      comment: hide(comment.comment),
      students: new Set(uses.get(comment.id)?.map(({ student }) => student)).size,
    }))
    .filter(({ students }) => students > 0)
    .sort((a, b) => b.students - a.students);
}

function followUpsOf({ results }: Snapshot, { labelOf, hide }: Names): Overview["followUps"] {
  return followUpLinesOf(results).map((line) => ({
    ...line,
    names: line.students.map(labelOf),
    note: hide(line.note),
    answer: hide(line.answer),
  }));
}

export function warningsOf({ warnings, results }: Snapshot, { areHidden, order, labelOf }: Names): string[] {
  const ignored = results.ignored.map(
    ({ path, reason }) => `${areHidden ? "An entry" : path} is in the download, and was not graded: ${reason}`,
  );
  const all = [...warnings, ...ignored].map(printable);
  if (!areHidden || all.length === 0) return all;
  const members = membersIn(order).flatMap(({ person }) => [person.id, person.name ?? []].flat());
  return all.map(
    replacerOf([
      ...members.map((word): [string, string] => [word, "[name]"]),
      ...order.map(({ id }): [string, string] => [id, labelOf(id)]),
    ]),
  );
}

export function overviewOf(snapshot: Snapshot, names: Names): Overview {
  const { version, results, items, standing, problem, students, viewer } = snapshot;
  const last = standing.live.at(-1);
  return {
    version,
    seen: ownEntries(snapshot).length,
    title: results.title,
    platform: results.platform,
    marker: viewer.marker,
    isDealt: viewer.shares.length > 0,
    markers: markerLinesOf(results),
    followUps: followUpsOf(snapshot, names),
    items,
    students: names.order.map((result) => ({
      id: result.id,
      fingerprint: result.fingerprint,
      label: names.labelOf(result.id),
      score: scoreWords(result),
      state: stateOf(result),
      unmarked: unmarkedItems(result).map(({ id }) => id),
      isLate: Boolean(result.late || result.slipDays?.spent || decisionsOf(result).some((each) => each.afterLateness)),
    })),
    groups: groupsOf(snapshot, names),
    tests: testsOf(snapshot),
    question: results.question && { tests: results.question.tests, words: questionWords(results.question) },
    canRescore: canRescore(results),
    comments: commentsOf(snapshot, names),
    pairs: (results.similar ?? []).filter(({ a, b }) => students.has(a) && students.has(b)),
    decisions: standing.live.length,
    last: last && { entry: last.id, words: entryWords(last, snapshot, names) },
    warnings: warningsOf(snapshot, names),
    problem: problem && names.hide(problem),
  };
}
