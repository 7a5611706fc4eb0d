import type { Witness } from "../3-observe/confirm.js";
import { type Answer, anything, type Grid, isGrid, showAnswer } from "../model/answers.js";
import type { Difference, Example, Verdict } from "../model/evaluation.js";
import { type Ending, printedText, type Turn } from "../model/transcript.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Oracle } from "./oracle.js";

const maxCharacters = 4000;
const maxLines = 60;

const endingWords: Record<Ending, string> = {
  exited: "it ends",
  crashed: "it crashes",
  "timed-out": "it runs out of time",
  "output-limit": "it prints without end",
  "memory-limit": "it runs out of memory",
  "still-waiting": "it waits for more input",
};

/** A failure as reports show it. The marked difference allows for the program's other mistakes. */
export async function exampleOf(
  { observation, look }: Witness,
  oracle: Oracle,
  allowFor: Hypothesis,
): Promise<Example> {
  const { kase, transcript, answers } = observation;
  const reference = await oracle.key.observe(kase);
  const allowed = (await oracle.expected(allowFor, kase, look)).at(-1);
  const expected = allowed === anything ? reference.answers[look.answer] : allowed;
  const typed = transcript.turns.flatMap((turn) => turn.typed ?? []);
  // A dialog is typed in the program's own dialect, and only as far as it gets.
  const isDialog =
    reference.transcript.ending === "still-waiting" || typed.some((line, index) => line !== kase.input[index]);
  const difference: Difference =
    look.answer === "ending"
      ? { label: "ending", expected: endingWords[reference.transcript.ending], actual: endingWords[transcript.ending] }
      : differenceOf(look.answer, expected, answers[look.answer]);
  return {
    case: kase.id,
    files: Object.fromEntries(Object.entries(kase.files).map(([name, text]) => [name, clip(text)])),
    input: (isDialog && typed.length > 0 ? typed : kase.input).slice(0, maxLines).map(clip),
    expected: clip(printedText(reference.transcript)),
    actual: clip(printedText(transcript)),
    difference: look.exact ? { ...difference, exact: true } : difference,
    dialog: clipTurns(transcript.turns),
    ...(transcript.problem && { problem: transcript.problem }),
    ...(kase.hidden && { hidden: true }),
  };
}

export function verdictOf({ observation, look }: Witness): Verdict {
  const { ending } = observation.transcript;
  // A dialog is normally left while the program waits, so that is a fault only where the ending is what is checked.
  if (ending === "exited" || (ending === "still-waiting" && look.answer !== "ending")) return "wrong-output";
  return ending;
}

function differenceOf(label: string, expected: Answer, actual: Answer): Difference {
  const clipGrid = (grid: Grid): Grid => grid.slice(0, maxLines).map((row) => row.slice(0, maxLines));
  const show = (answer: Answer): string | Grid => (isGrid(answer) ? clipGrid(answer) : showAnswer(answer));
  const [left, right] = [show(expected), show(actual)];
  if (typeof left !== "string" || typeof right !== "string") {
    return { label, expected: left, actual: typeof right === "string" ? clip(right) : right };
  }
  // A long output is cut to the part where the two first differ.
  const start = Math.max(left.length, right.length) > maxCharacters ? startOfDifference(left, right) : 0;
  const cut = (text: string): string => (start > 0 ? "…\n" : "") + clip(text.slice(start));
  return { label, expected: cut(left), actual: cut(right) };
}

function startOfDifference(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  const lineStart = left.lastIndexOf("\n", index - 1) + 1;
  return Math.max(lineStart, index - 200);
}

function clip(text: string): string {
  // A slice would keep the whole of a long output in memory, so the part is copied.
  return text.length > maxCharacters ? `${structuredClone(text.slice(0, maxCharacters))}…` : text;
}

function clipTurns(turns: Turn[]): Turn[] {
  const kept: Turn[] = [];
  let room = 2 * maxCharacters;
  for (const { typed, printed } of turns.slice(0, maxLines)) {
    if (room <= 0) break;
    kept.push({ ...(typed !== undefined && { typed: clip(typed) }), printed: clip(printed) });
    room -= printed.length + (typed?.length ?? 0);
  }
  return kept;
}
