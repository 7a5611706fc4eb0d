import { splitAtPrompt } from "../../../compare/prompts.js";
import { printedText } from "../../../model/transcript.js";
import { type Failure, isStartOf, type Symptom } from "./symptom.js";

const printed = ({ observation }: Failure): string => printedText(observation.transcript);
const isBlank = (failure: Failure): boolean => printed(failure) !== "" && printed(failure).trim() === "";
const usesStderr = ({ observation }: Failure): boolean => observation.transcript.stderr.trim() !== "";

/** Where prompts are part of the expected text, they are the start of a right output, and still no answer. */
function hasOnlyPrompts({ isComparable, pieces, actual, expected }: Failure): boolean {
  const answers = pieces.map((piece, at) => (at < pieces.length - 1 ? splitAtPrompt(piece)[0] : piece));
  return isComparable && pieces.length > 1 && answers.join("").trim() === "" && isStartOf(actual, expected);
}

function deedOf(shownBy: Failure[]): string {
  if (shownBy.every(isBlank)) return "prints only spaces or empty lines";
  if (shownBy.some((each) => printed(each) !== "")) return "ends without printing an answer";
  return shownBy.some(usesStderr) ? "prints nothing to standard output" : "prints nothing";
}

export const noOutput: Symptom = {
  id: "no-output",
  title: "No answer is printed",
  message: (where, shownBy) => `Your program ${deedOf(shownBy)}, ${where}.`,
  advice: (_, shownBy) => [
    [
      shownBy.some(usesStderr),
      "It prints to standard error, but only standard output is compared. Print in the ordinary way.",
    ],
    [!shownBy.every(usesStderr), "Follow it by hand with such an input, and see what it prints at each step."],
  ],
  shows(failure) {
    const { observation, actual, expected } = failure;
    const hasNoAnswer = actual.trim() === "" || hasOnlyPrompts(failure);
    return (
      observation.transcript.ending === "exited" && !observation.kase.test && hasNoAnswer && expected.trim() !== ""
    );
  },
};
