import type { Entry } from "../../6-class/journal-format.js";
import { unmarkedItems } from "../../6-class/settled.js";
import { scoreWords } from "../../7-publish/formats/student-view.js";
import { totalItem } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import type { Preview } from "../api.js";
import { addresseesOf, passedOverBy } from "../state/refusals.js";
import type { Snapshot } from "../state/snapshot.js";

export function previewOf({ before, after, entry }: { before: Snapshot; after: Snapshot; entry: Entry }): Preview {
  const moves = after.results.submissions.flatMap((now) => {
    const then = before.students.get(now.id) ?? now;
    const [from, to] = [scoreWords(then), scoreWords(now)];
    return from === to ? [] : { id: now.id, from, to, gain: (now.finalScore ?? 0) - (then.finalScore ?? 0) };
  });
  const losers = moves.filter(({ gain }) => gain < 0).length;
  const passedOver = passedOverBy(after, entry).length;
  const setsTotal = entry.kind === "decide" && entry.points !== undefined && entry.item === totalItem;
  const priced = entry.kind === "reuse" ? after.standing.comments.get(entry.of) : "item" in entry ? entry : undefined;
  const unmarked = addresseesOf(after, entry)
    .flatMap(unmarkedItems)
    .find(({ id }) => priced?.adjust && id === priced.item);
  const notices = [
    unmarked && `It is counted from the mark for ${unmarked.title}, once that is given.`,
    losers > 0 && `${losers} would get less than now.`,
    passedOver > 0 && `${passedOver} keep a decision of their own.`,
    setsTotal &&
      after.items.some(({ manual }) => manual) &&
      "A total that you set is the whole score, so it takes the place of marking.",
  ];
  return {
    // Losses come first, so that none is hidden at the end of a long list.
    changes: [
      ...groupBy(
        moves.sort((a, b) => a.gain - b.gain),
        ({ from, to }) => `${from} ${to}`,
      ).values(),
    ].flatMap((same) => (same[0] ? { from: same[0].from, to: same[0].to, ids: same.map(({ id }) => id) } : [])),
    notice: notices.filter(Boolean).join(" ") || undefined,
  };
}
