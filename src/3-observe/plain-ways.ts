import type { NamedCase } from "../model/case.js";
import { printedText, type Script } from "../model/transcript.js";
import {
  byLines,
  closingPauseNote,
  endedOnEnter,
  mayPromptWithinLines,
  onlyWantedEnter,
  withEnter,
  withOpeningOf,
  withoutClosingPrompt,
} from "./allowances.js";
import { asidesNote, hasAside, personTyping, withoutAsides } from "./asides.js";
import { fixedScriptOf, type Interpreter, type Observation } from "./observation.js";
import type { Plan } from "./plan.js";
import { quickLines, type Run, type Way } from "./runnable.js";

export type PlainWay = "piped" | "typed";

/** What is typed in place of a case's own input. Its name tells its run from the case's others. */
export interface OtherInput {
  name: string;
  input: Script["input"];
}

export function withLine(kase: NamedCase, line = ""): OtherInput {
  return { name: `the line ${line}`, input: withEnter(fixedScriptOf(kase).input, line) };
}

/** One fixed-input case of one program, and the means to run it. */
export interface Attempt {
  kase: NamedCase;
  plan: Plan;
  interpreter: Interpreter;
  /** The plain ways, in the order in which to try them. */
  order: PlainWay[];
  /** All that the program offers. */
  ways: Way[];
  /** It has been seen to end only on a last Enter, so that is tried first. */
  wantsEnter: boolean;
  /** Likewise, it has been right only when its pauses and questions were answered. */
  hasAsides: boolean;
  run(way: Way, other?: OtherInput): Promise<Run>;
  /** What the quick way showed, if that is to be confirmed. */
  quick?: Run;
}

/** Waiting for a program to fall asleep takes some milliseconds for every line. */
const maxWatchedLines = 500;

const anyLine = "anything";

interface Tried {
  way: PlainWay;
  run: Run;
  note?: string;
}

function behaveAlike(a: Run, b: Run): boolean {
  return a.ending === b.ending && printedText(a) === printedText(b);
}

/** The case typed, and piped. A piped run that repeats the quick one vouches for it, which saves the typed run. */
async function* plainRuns({ kase, order, run, quick }: Attempt): AsyncIterable<Tried> {
  for (const way of order) {
    const result = await run(way);
    const wasTyped = quick && quick.turns.length > 1 && kase.input.length <= quickLines;
    if (way === "piped" && wasTyped && behaveAlike(quick, result)) {
      yield { way: "typed", run: quick };
      return;
    }
    yield { way, run: result };
  }
}

/** The case with its pauses answered, and its questions first with no and then with yes. */
async function* runsWithAsides({ kase, run }: Attempt): AsyncIterable<Tried> {
  for (const agrees of [false, true]) {
    const answered = await run("typed", { name: `asides ${agrees}`, input: personTyping(kase.input, agrees) });
    for (const plain of answered.ending === "still-waiting" ? [] : withoutAsides(answered))
      yield { way: "typed", run: plain, note: asidesNote };
  }
}

/** Saves a program that is known to wait for more than its input the runs in which it does not get that. */
async function* likelyRuns(attempt: Attempt): AsyncIterable<Tried> {
  const { kase, run, wantsEnter, hasAsides } = attempt;
  if (hasAsides) yield* runsWithAsides(attempt);
  const givenEnter = wantsEnter && (await run("typed", withLine(kase)));
  if (!givenEnter || !endedOnEnter(givenEnter, kase.input.length)) return;
  yield { way: "typed", run: givenEnter, note: closingPauseNote };
  for (const shortened of withoutClosingPrompt(givenEnter))
    yield { way: "typed", run: shortened, note: closingPauseNote };
}

/** The runs that a person at the keyboard would count as the same program doing the same. */
async function* allowedRuns(attempt: Attempt, tried: Tried[]): AsyncIterable<Tried> {
  const { kase, plan, interpreter, run } = attempt;
  const { input } = fixedScriptOf(kase);
  const [typed, piped] = (["typed", "piped"] as const).map((way) => tried.find((each) => each.way === way)?.run);
  const all = [...tried];
  const offer = (way: PlainWay, result: Run, note?: string): Tried => {
    all.push({ way, run: result, note });
    return { way, run: result, note };
  };

  // These only show where the prompts are. A program that prints something else in them has not passed by them.
  if (typed && (plan.assignment.readsTurns?.(kase) ?? true)) {
    const opened = piped && !behaveAlike(typed, piped) && withOpeningOf(typed, piped, input);
    if (opened) yield offer("piped", opened);
    if (piped?.ending === "exited" && attempt.ways.includes("watched") && kase.input.length <= maxWatchedLines) {
      const watched = await run("watched");
      if (behaveAlike(piped, watched)) yield offer("typed", watched);
    }
    if (attempt.ways.includes("words") && typed.ending === "exited" && mayPromptWithinLines(typed)) {
      const inWords = await run("words");
      if (behaveAlike(typed, inWords)) yield offer("typed", byLines(inWords));
    }
  }

  if (typed && typed.ending !== "exited" && printedText(typed).trim() !== "") {
    const asIfEnded = { ...(withoutClosingPrompt(typed)[0] ?? typed), ending: "exited" as const };
    // Giving a looping program another run is costly, so it gets one only if its answer is already right.
    const isWorthIt =
      (typed.ending === "crashed" && typed.waitedAtEnd !== undefined) ||
      (await plan.faultsOf(interpreter.read(kase, asIfEnded))).length === 0;
    const givenEnter = isWorthIt && (await run("typed", withLine(kase)));
    // A pause ends on any line. A loop that has missed its stop word, and ends only on an empty one, does not.
    const isPause =
      givenEnter &&
      // A program that only needed its last line ended has not paused: it has missed the end of the input.
      (!kase.unterminated || endedOnEnter(givenEnter, kase.input.length)) &&
      onlyWantedEnter(typed, givenEnter) &&
      onlyWantedEnter(typed, await run("typed", withLine(kase, anyLine)));
    if (isPause) yield offer("typed", givenEnter, closingPauseNote);
  }

  for (const { way, run: each } of all) {
    for (const shortened of each.ending === "exited" ? withoutClosingPrompt(each) : [])
      yield { way, run: shortened, note: closingPauseNote };
  }

  if (typed && plan.assignment.answersAsides && hasAside(typed)) yield* runsWithAsides(attempt);
}

/**
 * Observes a fixed-input case without shortcuts. A program that is right either piped or typed is right. If it is right
 * in no way, the run that comes closest is the one to explain.
 */
export async function observePlainly(attempt: Attempt): Promise<{ observation: Observation; way: PlainWay }> {
  const { kase, plan, interpreter } = attempt;
  const expectedBytes = await plan.key.expectedBytes(kase);
  const tried: Tried[] = [];
  const failures: { observation: Observation; way: PlainWay; distance: number[] }[] = [];
  const allRuns = async function* (): AsyncIterable<Tried> {
    yield* likelyRuns(attempt);
    for await (const each of plainRuns(attempt)) {
      tried.push(each);
      yield each;
    }
    yield* allowedRuns(attempt, tried);
  };
  for await (const { way, run, note } of allRuns()) {
    const observation = { ...interpreter.read(kase, run), confirmed: true, note };
    const faults = (await plan.faultsOf(observation)).length;
    if (faults === 0 && run.ending === "exited") return { observation, way };
    const sizeOff = run.ending === "exited" ? Math.abs(Buffer.byteLength(printedText(run)) - expectedBytes) : 0;
    // A typed run says more than a piped one with the same output, since it shows where the program waited.
    failures.push({
      observation,
      way,
      distance: [faults, Number(run.ending !== "exited"), sizeOff, Number(way === "piped")],
    });
  }
  const byDistance = (a: number[], b: number[]): number => a.map((part, at) => part - (b[at] ?? 0)).find(Boolean) ?? 0;
  const [closest] = failures.sort((a, b) => byDistance(a.distance, b.distance));
  if (!closest) throw new Error(`the case ${kase.id} was run in no way`);
  return closest;
}
