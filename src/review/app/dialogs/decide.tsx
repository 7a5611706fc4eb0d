import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Action } from "../../api.js";
import type { Then } from "../state/review.js";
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
  const number = numberTyped(points);
  const action: Action = {
    kind: "decide",
    students: whom.students,
    group: whom.group,
    item,
    ...(number && (number.isSigned ? { adjust: number.value } : { points: number.value })),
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
      <CommentField label="Comment, which the student reads" value={comment} onValue={setComment} />
    </ActionDialog>
  );
}
