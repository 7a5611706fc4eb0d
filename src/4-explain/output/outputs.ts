import type { AnswerKey } from "../../3-observe/answer-key.js";
import type { Observation } from "../../3-observe/observation.js";
import { outputOf, readsTurns } from "../../assignment/case-checks.js";
import { type Comparison, comparisonIn, isLoose, type NamedCase, typedText } from "../../model/case.js";
import { printedText } from "../../model/transcript.js";

export const maxCharacters = 100_000;

/** What a program printed in one test, beside what a right one prints. */
export interface Output {
  observation: Observation;
  input: string;
  expected: string;
  actual: string;
  /** What it printed before each read and after the last, where prompts are part of the expected text. */
  pieces: string[];
  comparison: Comparison;
  fails: boolean;
}

export type Texts = Omit<Output, "observation" | "fails">;

/** A finding, with the failing tests that it is true of. */
export interface Named<Shown extends Output = Output> {
  id: string;
  title: string;
  message: string;
  shownBy: Shown[];
}

/** Whether there is one right text to hold an output against. There is none in a unit test, in a call, or under a checker. */
export function hasOneRightText(kase: NamedCase): boolean {
  return !kase.test && !kase.steps && !isLoose(comparisonIn(kase));
}

export async function textsOf({ kase, transcript }: Observation, key: AnswerKey): Promise<Texts> {
  const expected = printedText((await key.observe(kase)).transcript);
  const actual = outputOf(transcript, kase);
  const pieces = readsTurns(kase) ? [actual] : transcript.turns.map(({ printed }) => printed);
  return { input: typedText(kase), expected, actual, pieces, comparison: comparisonIn(kase) };
}

/** Cutting a longer output into words would take many times its size in memory. */
export function isReadable({ actual, expected }: Pick<Output, "actual" | "expected">): boolean {
  return Math.max(actual.length, expected.length) <= maxCharacters;
}

/** What is said of a count of tests, as the end of a sentence. */
export function inTests(count: number, of: number): string {
  if (count === 1) return "in 1 test";
  return count < of ? `in ${count} tests` : count === 2 ? "in both tests" : `in all ${count} tests`;
}
