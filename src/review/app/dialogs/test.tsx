import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Action, TestRow } from "../../api.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField } from "./fields.js";

export type Verb = Extract<Action, { kind: "test" }>["action"];

const meanings: Record<Verb, [string, string]> = {
  drop: ["Drop", "Its points are shared among the other tests of its item, so those who passed it may lose points."],
  credit: ["Credit", "Everyone who was graded gets its points."],
  restore: ["Restore", "It counts again as it ran."],
};

export function TestDialog({ test, verb, onClose }: { test: TestRow; verb: Verb; onClose(): void }): VNode {
  const [comment, setComment] = useState("");
  const [name, meaning] = meanings[verb];
  return (
    <ActionDialog
      title={`${name} “${test.title}” for the whole class`}
      action={{ kind: "test", check: test.id, action: verb, comment: comment.trim() }}
      onClose={onClose}
    >
      <p>{meaning}</p>
      <CommentField
        label={verb === "restore" ? "Why, for your own record" : "Why, which every student reads"}
        value={comment}
        onValue={setComment}
        isFirst
      />
    </ActionDialog>
  );
}
