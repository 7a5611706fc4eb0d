import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { totalItem } from "../../../model/decision.js";
import { counted } from "../../../model/words.js";
import type { Action, Overview } from "../../api.js";
import { useReview } from "../state/review.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField, ItemField, numberTyped, TextField } from "./fields.js";

export interface Spot {
  students: { id: string; fingerprint: string }[];
  file: string;
  line: number;
}

type Wording = Pick<Overview["comments"][number], "comment" | "item" | "adjust">;

const mostOffered = 8;

/** The fields of a comment, and what they come to or still lack. */
function useWording(initial: Wording): { text: string; words: VNode; price: VNode; wording: Wording | string } {
  const [text, setText] = useState(initial.comment);
  const [item, setItem] = useState(initial.item);
  const [points, setPoints] = useState(
    initial.adjust ? `${initial.adjust > 0 ? "+" : ""}${Math.abs(initial.adjust)}` : "",
  );
  const number = numberTyped(points);
  const adjust = number?.value ? (number.isSigned ? number.value : -number.value) : undefined;
  const lack =
    (text.trim() === "" && "Write a comment.") ||
    (initial.comment.includes("[name]") && "This comment has a name in it. Show names before you change it.") ||
    (points.trim() !== "" && !number && "The deduction should be a number.");
  return {
    text,
    words: <CommentField label="Comment, which the student reads" value={text} onValue={setText} isFirst />,
    price: (
      <div class="fields">
        <TextField label="Deduction, if any (+1 adds)" value={points} onValue={setPoints} />
        <ItemField label="From" value={item} onValue={setItem} />
      </div>
    ),
    wording: lack || { comment: text.trim(), item: adjust ? item : totalItem, adjust },
  };
}

/** Earlier comments that fit what is typed are offered, and the arrow keys choose one. */
export function CommentDialog({ spot, place, onClose }: { spot: Spot; place: string; onClose(): void }): VNode {
  const { comments, items } = useReview().overview;
  const { text, words, price, wording } = useWording({
    comment: "",
    item: items.find(({ manual }) => manual)?.id ?? totalItem,
  });
  const [chosen, choose] = useState<string>();
  const typed = text.toLowerCase().split(/\s+/);
  const offered = comments
    .filter(({ comment }) => typed.every((word) => comment.toLowerCase().includes(word)))
    .slice(0, mostOffered);
  const at = offered.findIndex(({ id }) => id === chosen);
  const reused = offered[at];
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || offered.length === 0) return;
    event.preventDefault();
    choose(offered[Math.min(offered.length - 1, at + step)]?.id);
  };
  const written: Action | string = typeof wording === "string" ? wording : { kind: "comment", ...spot, ...wording };
  return (
    <ActionDialog
      title={`Comment on ${place}`}
      action={reused ? { kind: "reuse", of: reused.id, ...spot } : written}
      onClose={onClose}
    >
      <fieldset onKeyDown={onKeyDown}>
        {words}
        {offered.length > 0 && <h3>Or reuse one: ↓ chooses</h3>}
        {offered.map(({ id, comment, adjust, students }) => (
          <label key={id} class="choice">
            <input
              type="radio"
              tabIndex={-1}
              checked={id === chosen}
              onClick={() => choose(id === chosen ? undefined : id)}
            />
            <span>{comment}</span>
            <span class="number soft">{[adjust, counted(students, "student")].filter(Boolean).join(" · ")}</span>
          </label>
        ))}
      </fieldset>
      {!reused && price}
    </ActionDialog>
  );
}

export function RewordDialog({ id, onClose }: { id: string; onClose(): void }): VNode {
  const comment = useReview().overview.comments.find((each) => each.id === id);
  const { words, price, wording } = useWording(comment ?? { comment: "", item: totalItem });
  return (
    <ActionDialog
      title={`Change this comment for ${counted(comment?.students ?? 0, "student")}`}
      action={typeof wording === "string" ? wording : { kind: "reword", of: id, ...wording }}
      onClose={onClose}
    >
      {words}
      {price}
    </ActionDialog>
  );
}
