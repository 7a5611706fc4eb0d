import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { FollowUpLine } from "../../../7-publish/formats/follow-ups.js";
import { followUpStates } from "../../../model/follow-up.js";
import { useReview } from "../state/review.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField } from "./fields.js";

/** One student's regrade request, or a pair to look into. */
export function NoteDialog({ who, onClose }: { who: string[]; onClose(): void }): VNode {
  const { rows } = useReview();
  const [note, setNote] = useState("");
  const about = who.length > 1 ? "similarity" : "regrade";
  const names = who.map((id) => rows.get(id)?.label).join(" and ");
  return (
    <ActionDialog
      title={about === "regrade" ? `Note a regrade request from ${names}` : `Look into ${names}`}
      action={{ kind: "follow-up", about, who, note: note.trim() }}
      onClose={onClose}
    >
      <CommentField label="Note, which no student reads" value={note} onValue={setNote} isFirst />
    </ActionDialog>
  );
}

export function AnswerDialog({ followUp, onClose }: { followUp: FollowUpLine; onClose(): void }): VNode {
  const { id, about, names, note } = followUp;
  const [state, setState] = useState(followUp.state === "open" ? undefined : (followUp.state as FollowUpLine["state"]));
  const [answer, setAnswer] = useState("");
  return (
    <ActionDialog
      title={`Answer for ${names.join(" and ")}`}
      action={state ? { kind: "answer", of: id, state, answer: answer.trim() } : "Choose what becomes of it."}
      onClose={onClose}
    >
      <p class="words">{note}</p>
      {followUpStates.map((each) => (
        <label key={each} class="choice">
          <input type="radio" name="state" checked={state === each} onInput={() => setState(each)} />
          <span>{each}</span>
        </label>
      ))}
      <CommentField
        label={about === "regrade" ? "Answer, which the student reads" : "Answer, which no student reads"}
        value={answer}
        onValue={setAnswer}
        isFirst
      />
    </ActionDialog>
  );
}
