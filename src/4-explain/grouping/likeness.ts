import type { Observation, Sample } from "../../3-observe/observation.js";
import { gistOf } from "../../compare/gist.js";
import { withoutPrompts } from "../../compare/prompts.js";
import { kindOfCrash } from "../../languages/plain-words.js";
import { showAnswer } from "../../model/answers.js";
import { comparisonIn, isLoose } from "../../model/case.js";
import { isForm, type symptomIds } from "../../model/general-findings.js";
import type { Explanation } from "../explainer.js";
import type { Oracle } from "../oracle.js";
import { junk, junkBytes } from "../output/symptoms/junk-bytes.js";
import { onlySpacing } from "../output/symptoms/only-spacing.js";

export const neverEnds = "never ends";

/** These name a cause, whatever is printed. The others only describe a text, which tells more than they do. */
const namedCauses: string[] = [
  "wrong-stream",
  "reads-nothing",
  "misses-end-of-input",
] satisfies (typeof symptomIds)[number][];

/** Why a run did not get to its end, if it did not. What it had printed by then is no part of that. */
export function mishapOf({ transcript: { ending, problem, limit }, unfinished }: Observation): string | undefined {
  // Which of the two limits a loop meets first depends on how fast it prints.
  if (unfinished || ending === "timed-out" || ending === "output-limit") return neverEnds;
  if (ending === "crashed") return `crashed: ${problem ? kindOfCrash(problem) : limit}`;
  return ending === "memory-limit" ? ending : undefined;
}

/** A string's closing zero and EOF each have their own cause. Which other bytes are printed, and how many, is chance. */
function kindOfJunk(text: string): string {
  const [first = ""] = text.match(junk) ?? [];
  return first === "\0" ? "zero" : "ÿ\uFFFD".includes(first) ? "EOF" : "other";
}

/** What a wrong answer must share with another program's to be the same one. Nothing, if only its form is wrong. */
export async function likenessOf(
  { observation: { kase, transcript, answers }, look }: Sample,
  { causes, plainOutputs }: Explanation,
  oracle: Oracle,
): Promise<string | undefined> {
  const found = causes?.get(kase.id);
  // Irregular spaces are no second fault beside one of form.
  if (found?.some(isForm) && found.every((id) => isForm(id) || id === onlySpacing.id)) return undefined;
  const cause = found?.find((id) => namedCauses.includes(id));
  if (cause) return cause;

  const [comparison, isOutput] = [comparisonIn(kase), look.answer.startsWith("output")];
  const output = isLoose(comparison) ? withoutPrompts(transcript) : plainOutputs?.get(kase.id);
  const text = (isOutput ? output : undefined) ?? showAnswer(answers[look.answer]);
  const expected = showAnswer((await oracle.key.answers(kase))[look.answer]);
  const hasJunk = found?.includes(junkBytes.id) ?? false;
  // A pattern or a checker is about the output alone.
  const gist = gistOf(
    hasJunk ? text.replace(junk, "") : text,
    expected,
    isLoose(comparison) && !isOutput ? { mode: "lines" } : comparison,
  );
  return `${kase.id} ${look.answer} ${hasJunk ? kindOfJunk(text) : ""} ${gist}`;
}
