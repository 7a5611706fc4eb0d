// Decisions, in the words that the instructor reads.
import type { Entry } from "../../6-class/journal-format.js";
import { isTeam } from "../../6-class/teams.js";
import { signed } from "../../7-publish/formats/decisions.js";
import { aboutWords } from "../../7-publish/formats/follow-up-words.js";
import { type Decision, totalItem } from "../../model/decision.js";
import type { DecisionResult, SubmissionResult } from "../../model/results.js";
import { addresseesOf, passedOverBy, withTotalSet } from "../state/refusals.js";
import type { Snapshot } from "../state/snapshot.js";
import type { Names } from "./names.js";

type Gist = Pick<
  Decision,
  "item" | "points" | "adjust" | "stands" | "mend" | "attempt" | "afterLateness" | "excludes" | "comment"
>;

export function decisionWords(
  { item, points, adjust, stands, mend, attempt, afterLateness, excludes = [], comment }: Gist,
  { items }: Snapshot,
  { hide }: Names,
): string {
  const { title = item, maxScore } = items.find(({ id }) => id === item) ?? {};
  const onTop = items.filter(({ id }) => excludes.includes(id)).map((each) => each.title);
  const outOf = onTop.length > 0 ? `, and ${onTop.join(" and ")} on top` : ` / ${maxScore}`;
  return [
    points !== undefined && `${title} set to ${points}${outOf}${afterLateness ? ", after lateness" : ""}`,
    adjust !== undefined && `${title} ${signed(adjust)}`,
    stands && "The score stands",
    mend && `The mend is ${mend === "accept" ? "accepted" : "refused"}`,
    attempt && `Attempt ${attempt} counts`,
    comment && `“${hide(comment)}”`,
  ]
    .filter(Boolean)
    .join(": ");
}

export function originWords({ entry, scope, ofTeam }: DecisionResult, result: SubmissionResult): string {
  const own = ofTeam || isTeam(result) ? "the whole team" : "this student";
  const whom = { student: own, group: "a group", finding: "a finding", class: "the class" }[scope];
  return `for ${whom}${entry ? "" : ", in overrides.csv"}`;
}

export function entryWords(entry: Entry, snapshot: Snapshot, names: Names): string {
  const { labelOf } = names;
  const all = addresseesOf(snapshot, entry);
  // One who has a narrower decision, or a total in place of the item, is no student that it is for.
  const passedOver = new Set([...passedOverBy(snapshot, entry), ...withTotalSet(snapshot, entry)]);
  const owners = passedOver.size < all.length ? all.filter((result) => !passedOver.has(result)) : all;
  const teams = owners.filter(isTeam).length;
  const whom =
    owners.length === 1 && owners[0]
      ? `${labelOf(owners[0].id)}${teams > 0 ? ", the whole team" : ""}`
      : `${owners.length} ${teams > 0 ? "submissions, each for its whole team" : "students"}`;
  switch (entry.kind) {
    case "decide":
    case "comment":
      return `${decisionWords(entry, snapshot, names)} (${whom})`;
    case "mend":
    case "attempt":
      return `${decisionWords({ ...entry, item: totalItem, comment: "" }, snapshot, names)} (${whom})`;
    case "reuse": {
      const comment = snapshot.standing.comments.get(entry.of);
      return `${comment ? decisionWords(comment, snapshot, names) : "A comment"} (${whom})`;
    }
    case "reword":
      return `A comment changed to ${decisionWords(entry, snapshot, names)}`;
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
      const { entries } = snapshot.decided.journal;
      const undone = entries.find(({ id }) => id === entry.of);
      const redone = undone?.kind === "undo" && entries.find(({ id, kind }) => id === undone.of && kind !== "undo");
      if (redone) return `Redone: ${entryWords(redone, snapshot, names)}`;
      return `Undone: ${undone && undone.kind !== "undo" ? entryWords(undone, snapshot, names) : "a decision"}`;
    }
  }
}
