import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Rubric } from "../../../7-publish/formats/html/rubric.js";
import type { StudentView } from "../../api.js";
import { ActionDialog } from "../dialogs/action-dialog.js";
import { Source } from "../parts/source.js";
import { useView } from "../state/use-view.js";

function AttemptDialog({ view, number, onClose }: { view: StudentView; number: number; onClose(): void }): VNode {
  const { id, fingerprint } = view;
  const other = useView("student", id, [], { attempt: String(number) });
  return (
    <ActionDialog
      title={`Count attempt ${number} instead?`}
      action={{ kind: "attempt", students: [{ id, fingerprint }], attempt: number }}
      onClose={onClose}
    >
      <div class="attempt evidence">
        {other?.reason && <pre>{other.reason}</pre>}
        {other?.files.map((file) => (
          <Source key={file.path} file={file} classOf={() => ""} />
        ))}
        {!!other?.rubric.length && <Rubric lines={other.rubric} />}
        {other?.remarks.map(({ title, cost }, at) => (
          <p key={at}>
            {title} <span class="soft">{cost}</span>
          </p>
        ))}
      </div>
    </ActionDialog>
  );
}

export function Attempts({ view }: { view: StudentView }): VNode | null {
  const [shown, setShown] = useState<number>();
  if (view.attempts.length === 0) return null;
  return (
    <section aria-label="Attempts">
      <h2>Attempts, with their automatic scores</h2>
      {view.attempts.map(({ number, when, score, counts }) => (
        <div key={number} class="decision">
          <p>
            {number}. <span class="soft">{when}</span> <b>{score}</b>
          </p>
          {counts ? (
            <span class="badge good">counts</span>
          ) : (
            <button type="button" aria-label={`See attempt ${number}`} onClick={() => setShown(number)}>
              See…
            </button>
          )}
        </div>
      ))}
      {shown && <AttemptDialog view={view} number={shown} onClose={() => setShown(undefined)} />}
    </section>
  );
}
