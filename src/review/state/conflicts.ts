// Nobody decides on the strength of a page that is out of date.
import type { Action, Entry } from "../../6-class/journal-format.js";
import { UsageError } from "../../model/errors.js";
import type { Snapshot } from "./snapshot.js";

/** The page has to be brought up to date, and the action looked at again. */
export class Conflict extends UsageError {
  /** `theirs` is what another tab has just decided, in place of `ours`. */
  constructor(
    message: string,
    readonly entries?: { theirs: Entry; ours: Entry },
  ) {
    super(message);
  }
}

/** Two actions clash if they have one of these in common. A test bears on everyone, which `*` stands for. */
function subjectsOf(action: Action, entries: Entry[]): string[] {
  if ("students" in action) return action.students.map(({ id }) => `student ${id}`);
  if ("student" in action) return [`student ${action.student}`];
  if (action.kind === "test") return ["*"];
  if (action.kind === "follow-up") return [];
  if (action.kind === "answer") return [`follow-up ${action.of}`];
  if (action.kind === "reword") return [`comment ${action.of}`];
  const at = entries.findIndex(({ id }) => id === action.of);
  return entries[at] ? subjectsOf(entries[at], entries.slice(0, at)) : [];
}

export function ownEntries({ decided, viewer }: Snapshot): Entry[] {
  return decided.journal.entries.filter((entry) => entry.marker === viewer.marker);
}

/** Only the marker's own other tabs are looked at. What contradicts another marker is saved, and shown as a dispute. */
export function refuseIfOutdated(snapshot: Snapshot, action: Entry, seen: number): void {
  const { decided, students } = snapshot;
  const { entries } = decided.journal;

  const subjects = [...subjectsOf(action, entries), ...(action.kind === "reuse" ? [`comment ${action.of}`] : []), "*"];
  const theirs = ownEntries(snapshot)
    .slice(seen)
    .findLast((entry) => subjectsOf(entry, entries).some((subject) => subjects.includes(subject)));
  if (theirs)
    throw new Conflict("Something that bears on this was just decided in another tab.", { theirs, ours: action });
  if ("students" in action && action.students.some((each) => students.get(each.id)?.fingerprint !== each.fingerprint))
    throw new Conflict("The class was graded again, and a submission has changed. Look again before you decide.");
}
