// The journal takes only what makes sense for this class, so that nothing is shown as saved and then not used.
import { decisionsOf, hasLine, isInTotal } from "../../6-class/apply.js";
import { undoneIn } from "../../6-class/journal.js";
import type { Action, Entry } from "../../6-class/journal-format.js";
import { canRescore } from "../../6-class/rulings.js";
import { mostPointsFor, totalItem } from "../../model/decision.js";
import { UsageError } from "../../model/errors.js";
import type { SubmissionResult } from "../../model/results.js";
import type { Snapshot } from "./snapshot.js";

type Fault = string | false | undefined;
type Numbers = { item: string; points?: number; adjust?: number };

/** Those whom an action is for, less any who were taken out of its group. */
export function addresseesOf({ students, standing }: Snapshot, action: Action): SubmissionResult[] {
  if (!("students" in action)) return [];
  const takenOut = "group" in action ? standing.takenOut.get(action.group ?? "") : undefined;
  return action.students.flatMap(({ id }) => (takenOut?.has(id) ? [] : (students.get(id) ?? [])));
}

/** Those whose score an item's points cannot change. */
export function withTotalSet(snapshot: Snapshot, action: Action): SubmissionResult[] {
  if (action.kind !== "decide" || action.item === totalItem || (action.points ?? action.adjust) === undefined)
    return [];
  return addresseesOf(snapshot, action).filter((result) => isInTotal(action.item, decisionsOf(result)));
}

function faultOfNumbers({ items }: Snapshot, { item, points, adjust }: Numbers): Fault {
  const { title, maxScore } = items.find(({ id }) => id === item) ?? {};
  if (maxScore === undefined) return `There is no item ${item}.`;
  if (points !== undefined && adjust !== undefined) return "Give either points or an adjustment.";
  const most = mostPointsFor({ id: item, maxScore });
  if (points !== undefined && (points < 0 || points > most))
    return `${title} takes from 0 to ${most} points${most > maxScore ? ", with extra credit" : ""}.`;
  return Math.abs(adjust ?? 0) > maxScore && `${title} can be adjusted by ${maxScore} points at most.`;
}

function faultOfDecision(snapshot: Snapshot, action: Extract<Action, { kind: "decide" }>): Fault {
  const { item, points, adjust, stands, comment } = action;
  if ((points ?? adjust) === undefined && !stands && comment.trim() === "")
    return "Give points, an adjustment or a comment.";
  const needsScore = item !== totalItem || adjust !== undefined || stands;
  if (needsScore && addresseesOf(snapshot, action).some(({ score }) => score === null))
    return "A submission that was not graded has no score yet. Set its total, or mend the cause and grade again.";
  const underTotal = withTotalSet(snapshot, action).length;
  if (underTotal > 0 && underTotal === addresseesOf(snapshot, action).length)
    return "The total is set, so an item's points would change nothing. Adjust the total, or remove that decision first.";
  return faultOfNumbers(snapshot, action);
}

function faultOfPlace(snapshot: Snapshot, action: Extract<Action, { kind: "comment" | "reuse" }>, item: string): Fault {
  const { file } = action;
  const owners = addresseesOf(snapshot, action);
  if (file !== undefined && !owners.every((owner) => hasLine(owner, action))) return "The submission has no such line.";
  const lacksItem = ({ items }: SubmissionResult): boolean => !items.some(({ id }) => id === item);
  return item !== totalItem && owners.some(lacksItem) && "A submission that was not graded has only a total.";
}

function faultOf(snapshot: Snapshot, action: Action): Fault {
  const { standing, students, results, decided } = snapshot;
  switch (action.kind) {
    case "decide":
      return faultOfDecision(snapshot, action);
    case "comment":
      return faultOfNumbers(snapshot, action) || faultOfPlace(snapshot, action, action.item);
    case "reuse": {
      const comment = standing.comments.get(action.of);
      return comment ? faultOfPlace(snapshot, action, comment.item) : "There is no such comment.";
    }
    case "reword":
      return standing.comments.has(action.of) ? faultOfNumbers(snapshot, action) : "There is no such comment.";
    case "mend":
      if (!results.scoring) return "These results lack what that needs. Grade the whole class again first.";
      return (
        addresseesOf(snapshot, action).some(({ mend, member }) => !mend || member) && "There is no mend to decide on."
      );
    case "attempt": {
      const has = ({ attempts, member }: SubmissionResult): boolean =>
        !member && !!attempts?.some(({ number }) => number === action.attempt);
      return !addresseesOf(snapshot, action).every(has) && "There is no such attempt.";
    }
    case "settle": {
      const isOpen = (entry: string): boolean =>
        standing.disputes.some((dispute) =>
          dispute.some((each) => each.entry === entry && each.student === action.student),
        );
      return !action.keeps.every(isOpen) && "That has been settled already.";
    }
    case "follow-up": {
      const unknown = action.who.find((id) => !students.has(id));
      // One who seems to have handed in nothing may well ask for a regrade.
      if (unknown !== undefined && action.about !== "regrade") return `There is no submission with the id ${unknown}.`;
      const needed = action.about === "regrade" ? 1 : 2;
      return new Set(action.who).size !== needed && "A regrade request is for one student, and a similar pair is two.";
    }
    case "answer":
      return !results.followUps?.some(({ id }) => id === action.of) && "There is no such follow-up.";
    case "take-out":
      return !students.has(action.student) && "There is no such student.";
    case "test": {
      const tests = [action.check, ...(action.others ?? [])];
      if (!canRescore(results)) return "These results lack what that needs. Grade the whole class again first.";
      if (decided.rows.some((row) => "check" in row && tests.includes(row.check)))
        return "A row of overrides.csv decides this test. Change it there.";
      const isKnown = (test: string): boolean =>
        !!results.scoring?.rubric.some(({ checks }) => checks.some(({ id }) => id === test));
      return !tests.every(isKnown) && "There is no such test.";
    }
    default:
      return (
        (undoneIn(decided.journal.entries).has(action.of) ||
          !decided.journal.entries.some(({ id }) => id === action.of)) &&
        "That has been undone already."
      );
  }
}

export function refuseIfWrong(snapshot: Snapshot, action: Action): void {
  const fault = snapshot.problem ?? faultOf(snapshot, action);
  if (fault) throw new UsageError(fault);
}

/** Those for whom a decision does not count, since they have a narrower one. */
export function passedOverBy(after: Snapshot, entry: Entry): SubmissionResult[] {
  return addresseesOf(after, entry).filter(
    (result) => ![...decisionsOf(result), ...(result.disputes?.flat() ?? [])].some((each) => each.entry === entry.id),
  );
}

export function refuseIfOverruled(after: Snapshot, entry: Entry): void {
  if (!("students" in entry) || passedOverBy(after, entry).length < addresseesOf(after, entry).length) return;
  throw new UsageError(
    "group" in entry && entry.group
      ? "Each member is taken out or has a decision of their own, so this would count for nobody."
      : "A row of overrides.csv decides this, and it comes first. Change it there.",
  );
}
