import { type Decision, type TestDecision, totalItem } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";
import { splitByAgreement, testRulingsIn, withoutSettled } from "./disputes.js";
import type { Entry } from "./journal-format.js";

/** A decision of the review app, for one student. */
export interface Made extends Decision {
  student: string;
  fingerprint: string;
  group?: string;
}

/** A comment on code, in its latest wording. */
export interface Reusable extends Pick<Decision, "item" | "adjust" | "comment"> {
  id: string;
}

export type TestEntry = Extract<Entry, { kind: "test" }>;

/** What the journals come to. */
export interface Standing {
  made: Made[];
  /** Each marker's latest word, whether or not another disagrees or has prevailed. */
  given: Made[];
  /** Decisions of several markers that contradict each other. They are not in `made`. */
  disputes: Made[][];
  rulings: TestDecision[];
  /** For each test, the entries that rule on it. Where they contradict each other, it is not in `rulings`. */
  testEntries: Map<string, TestEntry[]>;
  comments: Map<string, Reusable>;
  /** Who was taken out of each group, and by which entry. */
  takenOut: Map<string, Map<string, string>>;
  /** The entries that are in force, the oldest first. */
  live: Entry[];
}

function commentsIn(entries: Entry[], live: Entry[]): Map<string, Reusable> {
  const comments = new Map<string, Reusable>();
  // Undoing a comment's first use leaves its words to those who reuse it.
  for (const entry of [...entries.filter(({ kind }) => kind === "comment"), ...live]) {
    if (entry.kind !== "comment" && entry.kind !== "reword") continue;
    const id = entry.kind === "comment" ? entry.id : entry.of;
    comments.set(id, { id, item: entry.item, adjust: entry.adjust, comment: entry.comment });
  }
  return comments;
}

function madeBy(entry: Entry, comments: Map<string, Reusable>): Made[] {
  if (!("students" in entry)) return [];
  const forEach = (decision: Omit<Made, "student" | "fingerprint">): Made[] =>
    entry.students.map(({ id, fingerprint }) => ({
      ...decision,
      entry: entry.id,
      ...(entry.marker && { marker: entry.marker }),
      student: id,
      fingerprint,
    }));
  if (entry.kind === "attempt")
    return forEach({ item: totalItem, attempt: entry.attempt, comment: "", scope: "student" });
  if (entry.kind === "mend") {
    const { mend, group } = entry;
    return forEach({ item: totalItem, mend, comment: "", group, scope: group ? "group" : "student" });
  }
  if (entry.kind === "decide") {
    const { item, points, adjust, stands, afterLateness, excludes, comment, group } = entry;
    return forEach({
      item,
      points,
      adjust,
      stands,
      afterLateness,
      excludes,
      comment,
      group,
      scope: group ? "group" : "student",
    });
  }
  const wording = comments.get(entry.kind === "reuse" ? entry.of : entry.id);
  if (!wording) return [];
  const { id: reuses, ...words } = wording;
  return forEach({ ...words, reuses, onCode: { file: entry.file, line: entry.line }, scope: "student" });
}

/** A marker's new points replace their earlier points and adjustments, while adjustments add up. Words alone replace only words. */
function latestOf(made: Made[]): Made[] {
  const kindOf = ({ scope, group, points, adjust, stands, onCode, entry, mend, attempt }: Made): unknown => {
    if (mend || attempt) return mend ? `mend ${scope}` : "attempt";
    return onCode ? entry : (points ?? adjust) === undefined ? [group, stands] : scope;
  };
  const slotOf = (each: Made): string => JSON.stringify([each.student, each.item, each.marker, kindOf(each)]);
  const lasting = (same: Made[]): Made[] =>
    same.slice(
      Math.max(
        0,
        same.findLastIndex(({ adjust }) => adjust === undefined),
      ),
    );
  const latest = new Set([...groupBy(made, slotOf).values()].flatMap(lasting));
  return made.filter((each) => latest.has(each));
}

/** An undo can itself be undone, which brings back what it took. */
export function undoneIn(entries: Entry[]): Set<string> {
  const undone = new Set<string>();
  for (const entry of entries.toReversed()) if (entry.kind === "undo" && !undone.has(entry.id)) undone.add(entry.of);
  return undone;
}

export function standingOf(entries: Entry[]): Standing {
  const undone = undoneIn(entries);
  const live = entries.filter(({ id, kind }) => kind !== "undo" && !undone.has(id));
  const comments = commentsIn(entries, live);
  const takenOut: Standing["takenOut"] = new Map();
  const removed = new Set<string>();
  for (const entry of live) {
    if (entry.kind === "take-out")
      takenOut.set(entry.group, (takenOut.get(entry.group) ?? new Map()).set(entry.student, entry.id));
    if (entry.kind === "remove") removed.add(`${entry.of} ${entry.student}`);
  }
  const all = live.flatMap((entry) => madeBy(entry, comments));
  const given = latestOf(all.filter(({ student, group = "" }) => !takenOut.get(group)?.has(student))).filter(
    ({ entry, student }) => !removed.has(`${entry} ${student}`),
  );
  const { agreed: latest, disputes } = splitByAgreement(withoutSettled(given, live));
  // What was decided on one student's mend stands, whatever is then decided for all.
  const decidedAlone = new Set(latest.flatMap(({ mend, group, student }) => (mend && !group ? student : [])));
  const made = latest.filter(({ mend, group, student }) => !(mend && group && decidedAlone.has(student)));
  return { made, given, disputes, ...testRulingsIn(live), comments, takenOut, live };
}
