// Decisions, in the words that the instructor reads.
import type { Entry } from "../../6-class/journal-format.js";
import { isTeam } from "../../6-class/teams.js";
import { signed } from "../../7-publish/formats/decisions.js";
import { aboutWords } from "../../7-publish/formats/follow-up-words.js";
import { type Decision, totalItem } from "../../model/decision.js";
import type { DecisionResult, SubmissionResult } from "../../model/results.js";
import { addresseesOf } from "../state/refusals.js";
import type { Snapshot } from "../state/snapshot.js";
import type { Names } from "./names.js";

type Gist = Pick<Decision, "item" | "points" | "adjust" | "stands" | "mend" | "attempt" | "afterLateness" | "comment">;

export function decisionWords(
  { item, points, adjust, stands, mend, attempt, afterLateness, comment }: Gist,
  { items }: Snapshot,
): string {
  const { title = item, maxScore } = items.find(({ id }) => id === item) ?? {};
  return [
    points !== undefined && `${title} set to ${points} / ${maxScore}${afterLateness ? ", after lateness" : ""}`,
    adjust !== undefined && `${title} ${signed(adjust)}`,
    stands && "The score stands",
    mend && `The mend is ${mend === "accept" ? "accepted" : "refused"}`,
    attempt && `Attempt ${attempt} counts`,
    comment && `“${comment}”`,
  ]
    .filter(Boolean)
    .join(": ");
}

export function originWords({ entry, scope, ofTeam }: DecisionResult, result: SubmissionResult): string {
  const own = ofTeam || isTeam(result) ? "the whole team" : "this student";
  const whom = { student: own, group: "a group", finding: "a finding", class: "the class" }[scope];
  return `for ${whom}${entry ? "" : ", in overrides.csv"}`;
}

export function entryWords(entry: Entry, snapshot: Snapshot, { labelOf }: Pick<Names, "labelOf">): string {
  const owners = addresseesOf(snapshot, entry);
  const teams = owners.filter(isTeam).length;
  const whom =
    owners.length === 1 && owners[0]
      ? `${labelOf(owners[0].id)}${teams > 0 ? ", the whole team" : ""}`
      : `${owners.length} ${teams > 0 ? "submissions, each for its whole team" : "students"}`;
  switch (entry.kind) {
    case "decide":
    case "comment":
      return `${decisionWords(entry, snapshot)} (${whom})`;
    case "mend":
    case "attempt":
      return `${decisionWords({ ...entry, item: totalItem, comment: "" }, snapshot)} (${whom})`;
    case "reuse": {
      const comment = snapshot.standing.comments.get(entry.of);
      return `${comment ? decisionWords(comment, snapshot) : "A comment"} (${whom})`;
    }
    case "reword":
      return `A comment changed to ${decisionWords(entry, snapshot)}`;
    case "settle":
      return `A disagreement settled for ${labelOf(entry.student)}`;
    case "follow-up":
      return `${aboutWords[entry.about]} ${entry.state ?? "noted"} (${entry.who.map(labelOf).join(" and ")})`;
    case "answer":
      return `A follow-up is now ${entry.state}`;
    case "take-out":
      return `${labelOf(entry.student)} taken out of the group`;
    case "remove":
      return `A decision removed for ${labelOf(entry.student)}`;
    case "test":
      return `The test ${[entry.check, ...(entry.others ?? [])].join(", ")} ${{ drop: "dropped", credit: "credited", keep: "kept", restore: "restored" }[entry.action]}`;
    default: {
      const undone = snapshot.decided.journal.entries.find(({ id, kind }) => id === entry.of && kind !== "undo");
      return `Undone: ${undone ? entryWords(undone, snapshot, { labelOf }) : "a decision"}`;
    }
  }
}
