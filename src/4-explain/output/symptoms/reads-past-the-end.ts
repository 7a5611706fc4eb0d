import type { Symptom } from "./symptom.js";

export const readsPastTheEnd: Symptom = {
  id: "reads-past-the-end",
  title: "The program does not stop when its input ends",
  message: (where) => `It asks for more input after the last line, and then never stops, ${where}.`,
  advice: ({ hasLoop }) => [
    [hasLoop, "If a loop reads, check that it stops at the end of the input (EOF)."],
    [true, "Read no more values than there are."],
  ],
  shows: ({ observation: { kase, transcript } }) =>
    !kase.unterminated &&
    ["timed-out", "output-limit"].includes(transcript.ending) &&
    transcript.waitedAtEnd !== undefined,
};
