import { edge, isWord } from "../../../compare/tokens.js";
import { type Form, marksOf, quoted, twoTests } from "./form.js";
import { dropsAnAnswer, turnsTheMeaning } from "./meaning.js";

/** What is printed in only some tests depends on the input, and so may be a wrong answer. */
const shareOfTests = 0.75;

/** A prompt, a label, a farewell or a debug line. */
export const extraOutput: Form = {
  id: "extra-output",
  title: "Extra text in the output",
  takes(proposal, vocabulary) {
    const { from, to } = proposal;
    const marks = marksOf(from);
    const words = marks.filter(isWord);
    const isApart = from.some(({ text }) => text === "\n") || /[:?>.!]/.test(marks.at(-1) ?? "");
    const isRule = marks.length > 2 && isApart && !marks.some((text) => vocabulary.has(text));
    // A prompt or a heading may name the possible answers. Any other text that does so gives one.
    const isPrompt = /[:?>]/.test(marks.at(-1) ?? "") || proposal.before === edge;
    const givesAnAnswer = !isPrompt && words.some((word) => vocabulary.hasRival(word) && !vocabulary.isData(word));
    return (
      !givesAnAnswer &&
      marksOf(to).length === 0 &&
      (words.some((word) => !vocabulary.has(word)) || isRule) &&
      // A single word in place of a line break is a mistyped one, and a word too many in a sentence is its wording.
      (words.length > 1 || !to.some(({ text }) => text === "\n")) &&
      (isApart || !vocabulary.hasSentences) &&
      !dropsAnAnswer(proposal, vocabulary) &&
      (!turnsTheMeaning(proposal) || (isApart && words.length > 3))
    );
  },
  testsNeeded: (_, tests) => Math.max(twoTests, shareOfTests * tests),
  describe: ({ from }) => `print ${quoted(from)}, which is not expected`,
  unquoted: "print text that is not expected",
  advice: "Print only what is expected, with no text of your own.",
};
