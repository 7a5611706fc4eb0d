import { type NamedCase, typedText } from "../model/case.js";
import { linesOf, type Player, printedText } from "../model/transcript.js";
import { behaveAlike, type FixedKind, type Input, type RunResult } from "../run/invocation.js";
import {
  byLines,
  endedOnEnter,
  mayPromptWithinLines,
  onlyWantedEnter,
  withEnter,
  withOpeningOf,
  withoutClosingPrompt,
} from "./allowances.js";
import { hasAside, personTyping, withoutAsides } from "./asides.js";
import type { Allowance, Interpreter, Observation } from "./observation.js";
import type { Plan } from "./plan.js";

/** What earlier cases have shown of a program. It only says what to try first. */
export interface Habits {
  /** The kind of input with which it last passed. */
  passes?: FixedKind;
  /** It has been seen to end only on a last Enter. */
  wantsEnter?: boolean;
  /** It has been right only when its pauses and questions were answered. */
  hasAsides?: boolean;
}

/** One fixed-input case of one program, and the means to run it. */
interface Trial {
  kase: NamedCase;
  plan: Plan;
  interpreter: Interpreter;
  habits: Habits;
  run(input: Input): Promise<RunResult>;
}

interface Attempt {
  kind: FixedKind;
  result: RunResult;
  allowance?: Allowance;
}

/** Waiting for a program to fall asleep takes some milliseconds for every line. */
const maxWatchedLines = 500;

const anyLine = "anything";

function withLine(kase: NamedCase, line = ""): Input {
  return { kind: "typed", text: withEnter(typedText(kase), line) };
}

function typist(text: string): Player {
  return async (terminal) => {
    for (const line of linesOf(text)) await terminal.type(line);
  };
}

/** The case with its pauses answered, and its questions first with no and then with yes. */
async function* withAsides({ kase, run }: Trial): AsyncIterable<Attempt> {
  for (const agrees of [false, true]) {
    const answered = await run({ kind: "dialog", player: personTyping(kase.input, agrees) });
    for (const result of answered.ending === "still-waiting" ? [] : withoutAsides(answered))
      yield { kind: "typed", result, allowance: "asides" };
  }
}

/** Saves a program that is known to wait for more than its input the runs in which it does not get that. */
async function* likelyAttempts(trial: Trial): AsyncIterable<Attempt> {
  const { kase, run, habits } = trial;
  if (habits.hasAsides) yield* withAsides(trial);
  const givenEnter = habits.wantsEnter && (await run(withLine(kase)));
  if (!givenEnter || !endedOnEnter(givenEnter, kase.input.length)) return;
  for (const result of [givenEnter, ...withoutClosingPrompt(givenEnter)])
    yield { kind: "typed", result, allowance: "closing-pause" };
}

/** These only show where the prompts are. A program that prints something else in them has not passed by them. */
async function* withPromptsFound({ kase, run }: Trial, typed: RunResult, piped: RunResult): AsyncIterable<Attempt> {
  const text = typedText(kase);
  const opened = !behaveAlike(typed, piped) && withOpeningOf(typed, piped, text);
  if (opened) yield { kind: "piped", result: opened };
  if (piped.ending === "exited" && typed.readsUnseen && kase.input.length <= maxWatchedLines) {
    const watched = await run({ kind: "dialog", player: typist(text), endsInput: true });
    if (behaveAlike(piped, watched)) yield { kind: "typed", result: watched };
  }
  if (typed.ending === "exited" && mayPromptWithinLines(typed)) {
    const inWords = await run({ kind: "typed", text, byWords: true });
    if (behaveAlike(typed, inWords) && inWords.turns.length > typed.turns.length)
      yield { kind: "typed", result: byLines(inWords) };
  }
}

/** The run with one more Enter, if that was all that a typed run which did not end still wanted. */
async function withLastEnter({ kase, plan, interpreter, run }: Trial, typed: RunResult): Promise<Attempt[]> {
  if (typed.ending === "exited" || printedText(typed).trim() === "") return [];
  const asIfEnded = { ...(withoutClosingPrompt(typed)[0] ?? typed), ending: "exited" as const, limit: undefined };
  // Giving a looping program another run is costly, so it gets one only if its answer is already right.
  const isWorthIt =
    (typed.ending === "crashed" && typed.waitedAtEnd !== undefined) ||
    (await plan.faultsOf(interpreter.read(kase, asIfEnded))).length === 0;
  const result = isWorthIt && (await run(withLine(kase)));
  // A pause ends on any line. A loop that has missed its stop word, and ends only on an empty one, does not.
  const isPause =
    result &&
    // A program that only needed its last line ended has not paused: it has missed the end of the input.
    (!kase.unterminated || endedOnEnter(result, kase.input.length)) &&
    onlyWantedEnter(typed, result) &&
    onlyWantedEnter(typed, await run(withLine(kase, anyLine)));
  return isPause ? [{ kind: "typed", result, allowance: "closing-pause" }] : [];
}

/** The case piped and typed, and then the runs that a person at the keyboard would count as the same. */
async function* attempts(trial: Trial): AsyncIterable<Attempt> {
  const { kase, plan, habits, run } = trial;
  yield* likelyAttempts(trial);
  const readsTurns = plan.assignment.readsTurns?.(kase) ?? true;
  const first = habits.passes ?? (readsTurns ? "typed" : "piped");
  const made: Attempt[] = [];
  for (const kind of [first, first === "typed" ? "piped" : "typed"] as const) {
    made.push({ kind, result: await run({ kind, text: typedText(kase) }) });
    yield* made.slice(-1);
  }
  const [typed, piped] = (first === "typed" ? made : made.toReversed()).map(({ result }) => result);
  if (!typed || !piped) return;
  for await (const attempt of readsTurns ? withPromptsFound(trial, typed, piped) : []) {
    made.push(attempt);
    yield attempt;
  }
  const paused = await withLastEnter(trial, typed);
  yield* paused;
  for (const { kind, result: whole } of [...made, ...paused])
    for (const result of whole.ending === "exited" ? withoutClosingPrompt(whole) : [])
      yield { kind, result, allowance: "closing-pause" };
  if (plan.assignment.answersAsides && hasAside(typed)) yield* withAsides(trial);
}

/** A program that is right either piped or typed is right. Otherwise the run that comes closest is the one to explain. */
export async function bestAttempt(trial: Trial): Promise<{ observation: Observation; kind: FixedKind; fails?: true }> {
  const { kase, plan, interpreter } = trial;
  const failures: { observation: Observation; kind: FixedKind; distance: number[] }[] = [];
  for await (const { kind, result, allowance } of attempts(trial)) {
    const observation = { ...interpreter.read(kase, result), allowance };
    const faults = (await plan.faultsOf(observation)).length;
    const hasEnded = result.ending === "exited";
    if (faults === 0 && hasEnded) return { observation, kind };
    const sizeOff = Math.abs(Buffer.byteLength(printedText(result)) - (await plan.key.expectedBytes(kase)));
    // A typed run says more than a piped one with the same output, if it shows where the program waited.
    const saysLess = result.readsUnseen && result.turns.length === 1 ? 2 : Number(kind === "piped");
    failures.push({ observation, kind, distance: [faults, Number(!hasEnded), hasEnded ? sizeOff : 0, saysLess] });
  }
  const byDistance = (a: number[], b: number[]): number => a.map((part, at) => part - (b[at] ?? 0)).find(Boolean) ?? 0;
  const [closest] = failures.sort((a, b) => byDistance(a.distance, b.distance));
  if (!closest) throw new Error(`the case ${kase.id} was never run`);
  return { ...closest, fails: true };
}
