import { decisionsOf } from "../../6-class/apply.js";
import { unmarkedItems } from "../../6-class/settled.js";
import { isTeam } from "../../6-class/teams.js";
import { scoreWords } from "../../7-publish/formats/student-view.js";
import { type Scope, totalItem } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import { counted, listed } from "../../model/words.js";
import type { Preview } from "../api.js";
import type { Step } from "../state/desk.js";
import { addresseesOf, passedOverBy, withTotalSet } from "../state/refusals.js";
import { decisionWords } from "./decision-words.js";
import type { Names } from "./names.js";
import { warningsOf } from "./overview.js";

const scopeOf = (entry: Step["entry"]): Scope => ("group" in entry && entry.group ? "group" : "student");

/** Names the earlier decisions that no longer count. */
export function replacedWords({ before, after, entry }: Step, names: Names): string {
  const gone = addresseesOf(before, entry).flatMap((then) => {
    const kept = decisionsOf(after.students.get(then.id) ?? then);
    return decisionsOf(then).filter(
      (old) =>
        (!old.entry || old.marker === entry.marker || old.scope !== scopeOf(entry)) &&
        !kept.some((each) => each.entry === old.entry && each.item === old.item && each.scope === old.scope),
    );
  });
  return gone.length > 0
    ? `It replaces: ${listed([...new Set(gone.map((each) => decisionWords(each, after, names)))], 2)}.`
    : "";
}

/** For a decision on several, how many of their scores it has really changed. */
export function changedWords({ before, after, entry }: Step): string {
  const owners = addresseesOf(after, entry);
  const changed = owners.filter((now) => scoreWords(now) !== scoreWords(before.students.get(now.id) ?? now));
  return owners.length > 1 && changed.length < owners.length ? `${counted(changed.length, "score")} changed.` : "";
}

/** What the scores alone would not show. */
function noticesOf(step: Step, names: Names): (string | false | undefined)[] {
  const { before, after, entry } = step;
  const [passedOver, underTotal] = [passedOverBy(after, entry).length, withTotalSet(before, entry).length];
  const setsTotal = entry.kind === "decide" && entry.points !== undefined && entry.item === totalItem;
  const priced = entry.kind === "reuse" ? after.standing.comments.get(entry.of) : "item" in entry ? entry : undefined;
  const unmarked = addresseesOf(after, entry)
    .flatMap(unmarkedItems)
    .find(({ id }) => priced?.adjust && id === priced.item);
  const known = new Set(warningsOf(before, names));
  return [
    addresseesOf(after, entry).some(isTeam) &&
      "It counts for the whole team. For one member, add a row for member:ID to overrides.csv.",
    replacedWords(step, names),
    addresseesOf(after, entry).some(({ disputes }) => disputes?.flat().some((each) => each.entry === entry.id)) &&
      "Another marker has decided this differently. Both will be shown, and the score stays open until one is kept.",
    passedOver > 0 && `${passedOver} keep a decision of their own.`,
    underTotal > 0 && `${underTotal} keep the total that you set.`,
    unmarked && `It does not mark ${unmarked.title}, and counts once that is marked.`,
    setsTotal &&
      !entry.excludes &&
      after.items.some(({ manual }) => manual) &&
      "This total is the whole score, so it takes the place of marking.",
    ...warningsOf(after, names)
      .filter((warning) => !known.has(warning))
      .slice(0, 2),
  ];
}

export function previewOf(step: Step, names: Names): Preview {
  const moves = step.after.results.submissions.flatMap((now) => {
    const then = step.before.students.get(now.id) ?? now;
    const [from, to] = [scoreWords(then), scoreWords(now)];
    return from === to ? [] : { id: now.id, from, to, gain: (now.finalScore ?? 0) - (then.finalScore ?? 0) };
  });
  const losers = moves.filter(({ gain }) => gain < 0).length;
  // Losses come first, so that none is hidden at the end of a long list.
  const alike = groupBy(
    moves.sort((a, b) => a.gain - b.gain),
    ({ from, to }) => `${from} ${to}`,
  );
  return {
    changes: [...alike.values()].flatMap((same) =>
      same[0] ? { from: same[0].from, to: same[0].to, ids: same.map(({ id }) => id) } : [],
    ),
    notice: [losers > 0 && `${losers} would get less than now.`, ...noticesOf(step, names)].filter(Boolean).join(" "),
  };
}
