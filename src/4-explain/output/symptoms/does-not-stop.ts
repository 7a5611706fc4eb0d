import { withoutSpace } from "../../../compare/text.js";
import { isStartOf, type Symptom } from "./symptom.js";

export const doesNotStop: Symptom = {
  id: "does-not-stop",
  title: "The program does not stop after its answer",
  message: (where) => `It prints all that is expected and then goes on until it has to be stopped, ${where}.`,
  advice: ({ hasLoop }) => [[hasLoop, "Check what ends your last loop."]],
  shows: ({ observation: { transcript }, actual, expected }) =>
    ["timed-out", "output-limit"].includes(transcript.ending) &&
    expected.trim() !== "" &&
    (withoutSpace(actual) === withoutSpace(expected) || isStartOf(expected, actual)),
};
