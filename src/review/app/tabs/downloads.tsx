import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import { TextField } from "../dialogs/fields.js";
import { KeyButton } from "../parts/key-button.js";
import { download } from "../state/requests.js";
import { useReview } from "../state/review.js";

export function Downloads(): VNode {
  const {
    overview: { platform },
    names,
  } = useReview();
  const isTakenBack = platform === "canvas" || platform === "moodle";
  const [column, setColumn] = useState("");
  const [outcome, setOutcome] = useState<{ lines: string[]; isBad?: boolean }>();
  const [picker, wanted] = [useRef<HTMLInputElement>(null), useRef(`${platform}.csv`)];

  async function offer(kind: string, file?: Blob): Promise<void> {
    setOutcome({ lines: ["Working…"] });
    try {
      const made = await download(kind, { column: column.trim(), names }, file);
      setOutcome({ lines: [`Downloaded ${made?.name}.`, ...(made?.warnings ?? [])] });
    } catch (error) {
      setOutcome({ lines: [messageOf(error)], isBad: true });
    }
  }
  const fill = (lms: string) => (): void => {
    wanted.current = `${lms}.csv`;
    picker.current?.click();
  };
  const onFile = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    if (input.files?.[0]) await offer(wanted.current, input.files[0]);
    // Or choosing the same file again would do nothing.
    input.value = "";
  };
  return (
    <>
      <section>
        <h2>Gradebook</h2>
        <p>
          Choose the gradebook that you exported from your LMS, and get it back with the scores filled in. It does not
          leave this machine.
        </p>
        <div class="buttons">
          {platform !== "moodle" && (
            <KeyButton shortcut="c" isMain={isTakenBack} onPress={fill("canvas")}>
              Fill in a Canvas gradebook…
            </KeyButton>
          )}
          {platform !== "canvas" && (
            <KeyButton shortcut="w" isMain={isTakenBack} onPress={fill("moodle")}>
              Fill in a Moodle worksheet…
            </KeyButton>
          )}
          <KeyButton shortcut="g" isMain={!isTakenBack} onPress={() => offer("grades.csv")}>
            Download grades.csv
          </KeyButton>
        </div>
        <TextField label="Column, if the gradebook calls it something else" value={column} onValue={setColumn} />
        <input type="file" hidden accept=".csv,text/csv" ref={picker} onChange={onFile} />
      </section>
      <section>
        <h2>Feedback</h2>
        <p>
          A page for each student, with your decisions and comments and nothing of anyone else.
          {isTakenBack && " Upload the zip to your LMS as it is."}
        </p>
        <KeyButton shortcut="z" onPress={() => offer("feedback.zip")}>
          Download the feedback
        </KeyButton>
      </section>
      {outcome && (
        <section
          class={outcome.isBad ? "alarm" : undefined}
          aria-label="The last download"
          aria-live="polite"
          ref={(section) => section?.scrollIntoView({ block: "nearest" })}
        >
          {outcome.lines.map((line, at) => (
            <p key={at}>{line}</p>
          ))}
        </section>
      )}
    </>
  );
}
