// Whose score has changed since the results were last written, and why.
import { decisionsOf, withoutDecisions } from "../../6-class/apply.js";
import { gistOf } from "../../6-class/markers.js";
import { gradebookScore } from "../../6-class/settled.js";
import { publishedIdOf, publishedNameOf } from "../../6-class/teams.js";
import { csvOf } from "../../files/csv-text.js";
import { totalItem } from "../../model/decision.js";
import type { DecisionResult, Results, SubmissionResult } from "../../model/results.js";
import { listed } from "../../model/words.js";
import { oneLine } from "./safe-text.js";

export interface Change {
  before: SubmissionResult;
  now: SubmissionResult;
  why: string;
}

/** The things of one list that the other lacks. */
function onlyIn<T>(some: T[], others: T[], wordsOf: (thing: T) => string): string[] {
  const known = new Set(others.map(wordsOf));
  return some.map(wordsOf).filter((words) => !known.has(words));
}

function workWords({ before, now }: Omit<Change, "why">, results: Results, earlier: Results): string[] {
  const [then, automatic] = [withoutDecisions(before), withoutDecisions(now)];
  if (now.attempt && before.student.submittedAt !== now.student.submittedAt) return [`attempt ${now.attempt} counts`];
  if (before.fingerprint !== now.fingerprint) return ["other files were handed in"];
  if (then.score === automatic.score) return [];
  if (then.score === null || automatic.score === null) return [automatic.reason ?? "it can be graded now"];
  const items = automatic.items.flatMap(({ id, title, score }) => {
    const old = then.items.find((item) => item.id === id)?.score;
    return old === score ? [] : `${title} ${old ?? "none"} -> ${score}`;
  });
  const cause = results.rubricId !== earlier.rubricId ? "the tests or their points changed" : "it was graded again";
  return [`${cause}${items.length > 0 ? ` (${listed(items, 3)})` : ""}`];
}

function decisionWords({ before, now }: Omit<Change, "why">): string[] {
  const wordsOf = (decision: DecisionResult): string => {
    const { item, marker, entry, comment, mend, attempt } = decision;
    const title = item === totalItem ? "the total" : (now.items.find(({ id }) => id === item)?.title ?? item);
    const who = marker ?? (entry ? "the instructor" : "overrides.csv");
    return `${who} ${gistOf(decision)}${(mend ?? attempt) ? "" : ` on ${title}`}${comment && ` ("${comment}")`}`;
  };
  const [then = [], current = []] = [before, now].map((result) =>
    decisionsOf(result).filter(
      ({ points, adjust, mend, attempt }) => (points ?? adjust ?? mend ?? attempt) !== undefined,
    ),
  );
  const replaced = new Set(current.flatMap(({ item, points }) => (points === undefined ? [] : item)));
  const gone = then.filter(({ item }) => !replaced.has(item));
  return [
    ...onlyIn(current, then, wordsOf),
    ...onlyIn(gone, current, wordsOf).map((words) => `it no longer counts that ${words}`),
  ];
}

function rulingWords({ rulings: now = [] }: Results, { rulings: then = [] }: Results): string[] {
  return [
    ...onlyIn(now, then, ({ check, action }) => `the test ${check} is ${action === "drop" ? "dropped" : "credited"}`),
    ...onlyIn(then, now, ({ check }) => `the test ${check} counts again`),
  ];
}

function lateWords({ before, now }: Omit<Change, "why">): string[] {
  const [then, penalty] = [before.late?.penalty ?? 0, now.late?.penalty ?? 0];
  const cause = now.late?.reason ?? (now.slipDays?.spent ? "slip days cover it" : "it no longer counts as late");
  return then === penalty ? [] : [`late penalty ${then} -> ${penalty} (${cause})`];
}

export function changesOf(results: Results, earlier: Results): Change[] {
  const byId = new Map(earlier.submissions.map((result) => [result.id, result]));
  const ruled = rulingWords(results, earlier);
  const current = new Map(results.submissions.map((result) => [result.id, result]));
  const rejoined = earlier.submissions.flatMap(({ id, member, student }) => {
    const team = member && !current.has(id) && current.get(member.team);
    return team ? { ...team, id, member, student } : [];
  });
  return [...results.submissions, ...rejoined].flatMap((now) => {
    const before = byId.get(now.id) ?? byId.get(now.member?.team ?? "");
    if (!before || before.finalScore === now.finalScore) return [];
    const pair = { before, now };
    const why = [...workWords(pair, results, earlier), ...ruled, ...decisionWords(pair), ...lateWords(pair)];
    return { ...pair, why: why.join("; ") };
  });
}

/** The rows to add to the record. A score that was still open has not been regraded. */
export function changesCsv(results: Results, earlier: Results, withHeader: boolean): string {
  const at = new Date().toISOString().replace(/\.\d+/, "");
  const rows = changesOf(results, earlier)
    .filter(({ before }) => gradebookScore(before) !== null)
    .map(({ before, now, why }) => [
      ...[at, oneLine(publishedIdOf(now)), oneLine(publishedNameOf(now) ?? "")],
      ...[before.finalScore, now.finalScore, oneLine(why)],
    ]);
  const header = ["time", "id", "name", "before", "after", "why"];
  return rows.length > 0 ? csvOf(withHeader ? [header, ...rows] : rows) : "";
}
