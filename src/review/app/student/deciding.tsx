import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { totalItem } from "../../../model/decision.js";
import type { Group } from "../../api.js";
import { DecideDialog, type Whom } from "../dialogs/decide.js";
import { KeyButton } from "../parts/key-button.js";
import { type Then, useReview } from "../state/review.js";

interface Props {
  /** One student, or the members of a group. */
  ids: string[];
  group?: Group;
  item?: string;
  /** Where the plain keys are the group's, these take Shift. */
  isShifted?: boolean;
  /** Saying that the score stands would settle nothing. */
  isDisputed?: boolean;
  then?: Then;
}

/** The two ways to settle a score: accept it, or decide something. */
export function Deciding({ ids, group, item = totalItem, isShifted, isDisputed, then }: Props): VNode {
  const { rows, overview, save } = useReview();
  // Whom the dialog is for is fixed as it opens, whatever happens to the class meanwhile.
  const [asked, setAsked] = useState<Whom>();
  const students = ids.map((id) => ({ id, fingerprint: rows.get(id)?.fingerprint ?? "" }));
  const count = group?.members.filter(({ takenOutBy }) => !takenOutBy).length;
  const title = group ? `the group of ${count}` : (rows.get(ids[0] ?? "")?.label ?? "");
  const isMarking = overview.items.some(({ id, manual }) => id === item && manual);
  const stands = (): unknown =>
    save({ kind: "decide", students, group: group?.id, item: totalItem, stands: true, comment: "" }, then);
  const suffix = group ? ` for all ${count}` : isShifted ? " for this one" : "";
  return (
    <>
      {!isMarking && !isDisputed && (
        <KeyButton shortcut={isShifted ? "S" : "s"} isMain={!isShifted} onPress={stands}>
          Score stands{suffix}
        </KeyButton>
      )}
      <KeyButton shortcut={isShifted ? "D" : "d"} onPress={() => setAsked({ students, group: group?.id, title, item })}>
        Decide{suffix}…
      </KeyButton>
      {asked && <DecideDialog whom={asked} then={then} onClose={() => setAsked(undefined)} />}
    </>
  );
}
