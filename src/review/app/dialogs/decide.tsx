import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { totalItem } from "../../../model/decision.js";
import { sumOfPoints } from "../../../model/points.js";
import type { Action } from "../../api.js";
import { type Then, useReview } from "../state/review.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField, ItemField, numberTyped, TextField, TickField } from "./fields.js";

export interface Whom {
  students: { id: string; fingerprint: string }[];
  group?: string;
  title: string;
  item: string;
}

export function DecideDialog({ whom, then, onClose }: { whom: Whom; then?: Then; onClose(): void }): VNode {
  const [item, setItem] = useState(whom.item);
  const [points, setPoints] = useState("");
  const [comment, setComment] = useState("");
  const [afterLateness, setAfterLateness] = useState(false);
  const [isWhole, setWhole] = useState(false);
  const { rows, overview } = useReview();
  const number = numberTyped(points);
  const setsTotal = item === totalItem && number?.isSigned === false;
  const owners = whom.students.flatMap(({ id }) => rows.get(id) ?? []);
  const asksLateness = setsTotal && owners.some(({ isLate }) => isLate);
  // Credit for the rest must not turn into a penalty once these are marked.
  const unmarked = overview.items.filter(({ id }) => setsTotal && owners.some((row) => row.unmarked.includes(id)));
  const onTop = isWhole ? [] : unmarked;
  const room = sumOfPoints([overview.items.at(-1)?.maxScore ?? 0, ...onTop.map(({ maxScore }) => -maxScore)]);
  const titles = unmarked.map(({ title }) => title).join(" and ");
  const action: Action = {
    kind: "decide",
    students: whom.students,
    group: whom.group,
    item,
    ...(number && (number.isSigned ? { adjust: number.value } : { points: number.value })),
    ...(asksLateness && afterLateness && { afterLateness }),
    ...(onTop.length > 0 && { excludes: onTop.map(({ id }) => id) }),
    comment: comment.trim(),
  };
  const isEmpty = (points + comment).trim() === "";
  const lack = isEmpty
    ? "Give points, a comment, or both."
    : points.trim() !== "" && !number && "The points should be a number, such as 7, +2 or -1.5.";
  const excess = onTop.length > 0 && (number?.value ?? 0) > room && `Without ${titles}, the total is out of ${room}.`;
  return (
    <ActionDialog title={`Decide for ${whom.title}`} action={lack || excess || action} then={then} onClose={onClose}>
      <div class="fields">
        <ItemField label="Item" value={item} onValue={setItem} />
        <TextField label="Points: 7 sets them, +2 or -2 adjusts" value={points} onValue={setPoints} isFirst />
      </div>
      <CommentField label="Comment, which the student reads" value={comment} onValue={setComment} />
      {unmarked.length > 0 && (
        <TickField
          label={`This total includes ${titles}. Otherwise that mark comes on top`}
          isTicked={isWhole}
          onTick={setWhole}
        />
      )}
      {asksLateness && (
        <TickField
          label="This total is after lateness, so take no late penalty from it"
          isTicked={afterLateness}
          onTick={setAfterLateness}
        />
      )}
    </ActionDialog>
  );
}
