import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { aboutWords, scoreChangeWords } from "../../../7-publish/formats/follow-up-words.js";
import type { FollowUpLine } from "../../../7-publish/formats/follow-ups.js";
import { AnswerDialog, NoteDialog } from "../dialogs/follow-up.js";
import { KeyButton } from "./key-button.js";

export function FollowUpView({ followUp, children }: { followUp: FollowUpLine; children?: ComponentChildren }): VNode {
  const { about, names, state, note, answer, marker } = followUp;
  const [isAnswering, setAnswering] = useState(false);
  return (
    <section aria-label={aboutWords[about]}>
      <div class="decision">
        <p>
          <b>{aboutWords[about]}:</b> {names.join(" and ")}{" "}
          <span class={`badge ${state === "open" ? "review" : "soft"}`}>{state}</span>
        </p>
        {children}
        <button type="button" onClick={() => setAnswering(true)}>
          Answer…
        </button>
      </div>
      {note && (
        <p class="words">
          {note} {marker && <span class="soft">noted by {marker}</span>}
        </p>
      )}
      {answer && <p class="words">Answer: {answer}</p>}
      <p class="soft">{scoreChangeWords(followUp)}</p>
      {isAnswering && <AnswerDialog followUp={followUp} onClose={() => setAnswering(false)} />}
    </section>
  );
}

export function NoteButton({ who, children }: { who: string[]; children: ComponentChildren }): VNode {
  // Whom the dialog is for is fixed as it opens.
  const [asked, setAsked] = useState<string[]>();
  return (
    <>
      <KeyButton shortcut="g" onPress={() => setAsked(who)}>
        {children}
      </KeyButton>
      {asked && <NoteDialog who={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}
