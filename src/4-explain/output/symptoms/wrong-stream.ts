import { printedText } from "../../../model/transcript.js";
import type { Symptom } from "./symptom.js";

export const wrongStream: Symptom = {
  id: "wrong-stream",
  title: "The answer goes to standard error",
  message: (where) =>
    `Your answer is right ${where}, but it is printed to standard error, and only standard output counts. Print it in the ordinary way.`,
  async shows({ observation: { kase, transcript } }, _, { observer: { plan, interpreter } }) {
    const { stderr, ending } = transcript;
    if (ending !== "exited" || stderr.trim() === "" || kase.stderr !== undefined || kase.test) return false;
    const moved = { ...transcript, turns: [{ printed: printedText(transcript) + stderr }] };
    return (await plan.faultsOf(interpreter.read(kase, moved))).length === 0;
  },
};
