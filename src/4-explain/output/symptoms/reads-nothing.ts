import type { Symptom } from "./symptom.js";

export const readsNothing: Symptom = {
  id: "reads-nothing",
  title: "The program ends without reading its input",
  message: (where) => `Your program ends without asking for input, ${where}, so it cannot see what is typed.`,
  advice: ({ hasFunction }) => [
    [true, "Read from standard input."],
    [hasFunction, "If a function of yours does that, check that it is called."],
  ],
  shows: ({ observation: { kase, transcript }, actual }, all) =>
    kase.input.length > 0 &&
    !kase.start?.drivers &&
    transcript.ending === "exited" &&
    transcript.readNothing === true &&
    all.every((other) => other.actual === actual && other.observation.transcript.turns.length === 1),
};
