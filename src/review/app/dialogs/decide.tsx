import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { totalItem } from "../../../model/decision.js";
import type { Action } from "../../api.js";
import { type Then, useReview } from "../state/review.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField, ItemField, numberTyped, TextField } from "./fields.js";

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
  const { rows } = useReview();
  const number = numberTyped(points);
  const asksLateness =
    item === totalItem && number?.isSigned === false && whom.students.some(({ id }) => rows.get(id)?.isLate);
  const action: Action = {
    kind: "decide",
    students: whom.students,
    group: whom.group,
    item,
    ...(number && (number.isSigned ? { adjust: number.value } : { points: number.value })),
    ...(asksLateness && afterLateness && { afterLateness }),
    comment: comment.trim(),
  };
  const isEmpty = (points + comment).trim() === "";
  const lack = isEmpty
    ? "Give points, a comment, or both."
    : points.trim() !== "" && !number && "The points should be a number, such as 7, +2 or -1.5.";
  return (
    <ActionDialog title={`Decide for ${whom.title}`} action={lack || action} then={then} onClose={onClose}>
      <div class="fields">
        <ItemField label="Item" value={item} onValue={setItem} />
        <TextField label="Points: 7 sets them, +2 or -2 adjusts" value={points} onValue={setPoints} isFirst />
      </div>
      {asksLateness && (
        <label class="choice">
          <input type="checkbox" checked={afterLateness} onInput={() => setAfterLateness(!afterLateness)} />
          <span>This total is after lateness, so take no late penalty from it</span>
        </label>
      )}
      <CommentField label="Comment, which the student reads" value={comment} onValue={setComment} />
    </ActionDialog>
  );
}
