import type { Observation } from "../../../3-observe/observation.js";
import { showAnswer } from "../../../model/answers.js";
import type { Look } from "../../../model/assignment.js";
import type { Oracle } from "../../oracle.js";

const [maxCharacters, maxWords] = [4000, 200];

const wordsIn = (text: string): string[] =>
  (text.slice(0, maxCharacters).match(/-?[\d.]+|\p{L}+|\S/gu) ?? []).slice(0, maxWords);

/** The share of the longer text's words that the other lacks. Leaving out a wrong answer so brings a program no nearer. */
function shareApart(a: string[], b: string[]): number {
  let row = new Array<number>(b.length + 1).fill(0);
  for (const word of a) {
    const next = [0];
    for (const [at, other] of b.entries())
      next.push(word === other ? (row[at] ?? 0) + 1 : Math.max(row[at + 1] ?? 0, next[at] ?? 0));
    row = next;
  }
  return 1 - (row.at(-1) ?? 0) / Math.max(a.length, b.length, 1);
}

/**
 * How far a run is from right in the answers that it fails. Two slips often spoil the same tests, and then only this
 * shows that one of them has been undone.
 */
export async function distanceOf(
  { kase, answers, transcript }: Observation,
  failed: Look[],
  oracle: Oracle,
): Promise<number> {
  const right = await oracle.key.answers(kase);
  const apart = failed.map(({ shown, answer }) => {
    const [own = [], wanted = []] = [answers, right].map((each) => wordsIn(showAnswer(each[shown ?? answer])));
    return 1 + shareApart(own, wanted);
  });
  const hasStopped = transcript.ending !== "exited" && transcript.ending !== "still-waiting";
  return apart.reduce((sum, each) => sum + each, hasStopped ? 0.25 : 0);
}
