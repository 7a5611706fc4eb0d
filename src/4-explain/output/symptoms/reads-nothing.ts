import type { Symptom } from "./symptom.js";

export const readsNothing: Symptom = {
  id: "reads-nothing",
  title: "The program ends without reading its input",
  message: () =>
    "It never asks for input, so it cannot see what a test types. Read from standard input, and check that your main function is really called.",
  shows: ({ observation: { kase, transcript }, actual }, all) =>
    kase.input.length > 0 &&
    !kase.start?.drivers &&
    transcript.ending === "exited" &&
    transcript.readNothing === true &&
    all.every((other) => other.actual === actual && other.observation.transcript.turns.length === 1),
};
