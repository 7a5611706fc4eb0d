import type { Symptom } from "./symptom.js";

export const noOutput: Symptom = {
  id: "no-output",
  title: "No answer is printed",
  message: (where) =>
    `Your program ends without printing an answer, ${where}. ` +
    "Follow it by hand with such an input, and see why it never gets to the line that prints.",
  shows: ({ observation: { kase, transcript }, actual, expected }) =>
    transcript.ending === "exited" && !kase.test && actual.trim() === "" && expected.trim() !== "",
};
