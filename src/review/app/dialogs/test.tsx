import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Action, TestRow } from "../../api.js";
import { useReview } from "../state/review.js";
import { ActionDialog } from "./action-dialog.js";
import { CommentField } from "./fields.js";

export type Verb = Extract<Action, { kind: "test" }>["action"];

const meanings: Record<Verb, [string, string]> = {
  drop: ["Drop", "Its points are shared among the other tests of its item, so those who passed it may lose points."],
  credit: ["Credit", "Everyone who was graded gets its points."],
  keep: ["Keep", "It counts as it ran, and the scores that waited for this answer are final."],
  restore: ["Restore", "It counts again as it ran."],
};

interface Props {
  test: TestRow;
  /** The further tests of the same question. */
  others: string[];
  verb: Verb;
  onClose(): void;
}

export function TestDialog({ test, others, verb, onClose }: Props): VNode {
  const [comment, setComment] = useState("");
  const { tests } = useReview().overview;
  const over = tests.flatMap(({ id, entries }) => (id === test.id || others.includes(id) ? entries : []));
  const [name, meaning] = meanings[verb];
  return (
    <ActionDialog
      title={`${name} “${test.title}”${others.length > 0 ? ` and ${others.length} more like it` : ""} for the whole class`}
      action={{
        kind: "test",
        check: test.id,
        ...(others.length > 0 && { others }),
        action: verb,
        ...(over.length > 0 && { over }),
        comment: comment.trim(),
      }}
      onClose={onClose}
    >
      <p>{meaning}</p>
      <CommentField
        label={verb === "restore" || verb === "keep" ? "Why, for your own record" : "Why, which every student reads"}
        value={comment}
        onValue={setComment}
        isFirst
      />
    </ActionDialog>
  );
}
