import { diffChars } from "diff";
import { isNumber, isWord, joined, type Token } from "../../../compare/tokens.js";
import type { Rewrite } from "../rewrite.js";
import type { Vocabulary } from "../vocabulary.js";
import { type Form, marksOf, type Proposal, quoted, twoTests } from "./form.js";
import { dropsAnAnswer, turnsTheMeaning } from "./meaning.js";

function lettersOf(tokens: Token[]): string {
  return marksOf(tokens).join("").normalize("NFD").replace(/\P{L}/gu, "").toLowerCase();
}

function differsInCaseAlone({ from, to }: Rewrite): boolean {
  return lettersOf(from) !== "" && lettersOf(from) === lettersOf(to);
}

/** One letter is wrong, missing or out of place, in a word long enough to be known by the rest. */
function isNear(own: string, right: string): boolean {
  const kept = diffChars(own, right).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  return kept >= 3 && Math.max(own.length, right.length) - kept <= 1;
}

/** "Fuzz" could be meant for "Fizz" as well as for "Buzz". */
function isMisspelt({ from, to }: Rewrite, vocabulary: Vocabulary): boolean {
  const [own, right] = [lettersOf(from), lettersOf(to)];
  const others = vocabulary.words.map((word) => word.toLowerCase()).filter((word) => word !== right);
  return isNear(own, right) && !others.some((word) => Math.abs(word.length - own.length) <= 1 && isNear(own, word));
}

/** A word that is an answer may be misspelt, as long as it does not turn into another answer. */
function isRecognisable(proposal: Proposal, vocabulary: Vocabulary): boolean {
  const [own, right] = [marksOf(proposal.from), marksOf(proposal.to)];
  return (
    (differsInCaseAlone(proposal) || isMisspelt(proposal, vocabulary)) &&
    own.every((text) =>
      isWord(text) ? !vocabulary.has(text) || vocabulary.isLabel(text) : vocabulary.isFrame(text),
    ) &&
    right.every((text) => (isWord(text) ? !vocabulary.isData(text) : !isNumber(text) && vocabulary.isFrame(text)))
  );
}

function changesOnlyTheFrame(proposal: Proposal, vocabulary: Vocabulary): boolean {
  const [own, right] = [marksOf(proposal.from), marksOf(proposal.to)];
  const ownWords = own.filter(isWord);
  const isRenamed = own.length === right.length || (ownWords.length > 0 && right.some(isWord));
  const isInSentence = (at: number): boolean => isWord(right[at - 1] ?? "") && isWord(right[at + 1] ?? "");
  const mayBeAdded = (text: string, at: number): boolean =>
    (!isNumber(text) || isInSentence(at)) && (isRenamed ? vocabulary.isLabel(text) : vocabulary.isFrame(text));
  // "min" for "max" is the wrong answer under that label.
  const isOtherLabel = right.some(isWord) && ownWords.length > 0 && ownWords.every((word) => vocabulary.has(word));
  const isOtherMark =
    right.length > 0 && own.length > 0 && own.every((text) => vocabulary.has(text) && !vocabulary.isFixed(text));
  return (
    right.every(mayBeAdded) &&
    own.every((text) => isNumber(text) || !vocabulary.has(text) || vocabulary.isFrame(text)) &&
    // A dash beside a number may be its sign.
    !(own.at(-1) === "-" && right.length === 0) &&
    !isOtherLabel &&
    !isOtherMark &&
    // A prompt before a misspelt word is two faults.
    !/\p{L}.*[?:>\n].*\p{L}/su.test(joined(proposal.from)) &&
    !dropsAnAnswer(proposal, vocabulary) &&
    !turnsTheMeaning(proposal)
  );
}

/** Other words than the expected ones, and no slip of the keyboard. Only a person can tell whether they say the same. */
export function mayChangeTheMeaning({ from, to }: Rewrite): boolean {
  const right = marksOf(to).map((text) => lettersOf([{ text, gap: "" }]));
  const isKnown = (word: Token): boolean =>
    /^(a|an|the|is|are|of|)$/.test(lettersOf([word])) ||
    right.some((other) => other === lettersOf([word]) || isNear(lettersOf([word]), other));
  return lettersOf(from) !== lettersOf(to) && !from.every((token) => !isWord(token.text) || isKnown(token));
}

/** A word or a punctuation mark that is misspelt, missing or another. */
export const wording: Form = {
  id: "wording",
  title: "The wording differs",
  takes: (proposal, vocabulary) =>
    marksOf(proposal.from).join("") !== marksOf(proposal.to).join("") &&
    (isRecognisable(proposal, vocabulary) || changesOnlyTheFrame(proposal, vocabulary)),
  testsNeeded(rewrite, tests, earlier) {
    if (marksOf(rewrite.to).length === 0 && lettersOf(rewrite.from) !== "") return Math.max(twoTests, tests);
    // Whoever writes "Yes" in two tests also means "no" by the "No" in a third.
    return differsInCaseAlone(rewrite) && earlier.some(differsInCaseAlone) ? 1 : twoTests;
  },
  describe({ from, to }) {
    if (to.length === 0) return `print ${quoted(from)} where nothing is expected`;
    return marksOf(from).length === 0
      ? `leave out ${quoted(to)}`
      : `print ${quoted(from)} where ${quoted(to)} is expected`;
  },
  unquoted: "print other words or punctuation than are expected",
  advice: "Compare your text with the expected one, letter by letter.",
};
