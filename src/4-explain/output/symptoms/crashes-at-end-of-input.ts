import type { Symptom } from "./symptom.js";

export const crashesAtEndOfInput: Symptom = {
  id: "crashes-at-end-of-input",
  title: "The program crashes when its input ends",
  message: (where) =>
    `It prints all the right answers, then asks for more input and crashes because there is none, ${where}.`,
  advice: ({ hasLoop }) => [
    [hasLoop, "Make it stop reading where the input ends."],
    [!hasLoop, "Read no more lines than the input has."],
  ],
  async shows({ observation: { kase, transcript } }, _, { observer: { plan, interpreter } }) {
    const { ending, waitedAtEnd, turns } = transcript;
    // What it prints after its last wait shows that it got past that read, and crashed for another reason.
    const stoppedThere = waitedAtEnd !== undefined && turns.at(-1)?.printed.slice(waitedAtEnd).trim() === "";
    if (ending !== "crashed" || !stoppedThere || kase.test) return false;
    return (
      (await plan.faultsOf(interpreter.read(kase, { ...transcript, ending: "exited", limit: undefined }))).length === 0
    );
  },
};
