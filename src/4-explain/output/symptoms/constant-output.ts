import { printedText } from "../../../model/transcript.js";
import type { Symptom } from "./symptom.js";

export const constantOutput: Symptom = {
  id: "constant-output",
  title: "The output is the same whatever the input",
  message: () => "Your program prints the same for different inputs, though the right answers differ.",
  advice: ({ hasBranch }) => [
    [true, "Check that it uses the input that it is given."],
    [hasBranch, "Check that each of its conditions can come out both ways."],
  ],
  shows: ({ isComparable, observation, expected }, all) =>
    isComparable &&
    all.every(
      (other) =>
        other.isComparable && printedText(other.observation.transcript) === printedText(observation.transcript),
    ) &&
    all.some((other) => other.expected !== expected),
};
