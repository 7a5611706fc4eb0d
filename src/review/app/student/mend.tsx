import type { ComponentChildren, VNode } from "preact";
import type { MendResult } from "../../../model/results.js";
import { KeyButton } from "../parts/key-button.js";
import { type Then, useReview } from "../state/review.js";

interface Props {
  ids: string[];
  /** The id of their group, if it is for all of one. */
  group?: string;
  isShifted?: boolean;
  then?: Then;
}

export function MendButtons({ ids, group, isShifted, then }: Props): VNode {
  const { rows, save } = useReview();
  const students = ids.map((id) => ({ id, fingerprint: rows.get(id)?.fingerprint ?? "" }));
  const decide = (mend: "accept" | "refuse"): (() => unknown) | false =>
    students.length > 0 && (() => save({ kind: "mend", students, group, mend }, then));
  const suffix = group ? ` for all ${ids.length}` : " this mend";
  return (
    <>
      <KeyButton shortcut={isShifted ? "Y" : "y"} isMain={group !== undefined} onPress={decide("accept")}>
        Accept{suffix}
      </KeyButton>
      <KeyButton shortcut={isShifted ? "Z" : "z"} onPress={decide("refuse")}>
        Refuse{suffix}
      </KeyButton>
    </>
  );
}

const marked = (sign: string, text: string): string => `${text.replace(/^/gm, `${sign} `)}\n`;

/** The edits with which a program was proved right, and what they are worth. */
export function MendView({ mend, children }: { mend: MendResult; children: ComponentChildren }): VNode {
  const { before, after, counts, slips } = mend;
  return (
    <section class="mend" aria-label="Mend">
      <h2>
        {before} as handed in, {after} with the mend{" "}
        <span class="badge soft">{counts ? "counts" : "does not count"}</span>
      </h2>
      {slips.map(({ title, diff, untested }, at) => (
        <div key={at}>
          <h3>{untested ? `${title} (no test shows it, so it is free)` : title}</h3>
          {diff.map((hunk) => (
            <pre key={`${hunk.file} ${hunk.line}`}>
              <span class="soft">{`${hunk.file}, line ${hunk.line}\n`}</span>
              <del>{marked("-", hunk.before)}</del>
              <ins>{marked("+", hunk.after)}</ins>
            </pre>
          ))}
        </div>
      ))}
      <div class="buttons">{children}</div>
    </section>
  );
}
