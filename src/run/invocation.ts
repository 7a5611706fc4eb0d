import { type NamedCase, typedText } from "../model/case.js";
import { type Player, type Program, printedText, type Script, type Transcript } from "../model/transcript.js";

export type Input =
  /** All of the text is there from the start, as with `program < file`. */
  | { kind: "piped"; text: string }
  /** The program gets a line, or a word, each time that it reads, as at a keyboard. */
  | { kind: "typed"; text: string; byWords?: boolean }
  /** A player decides what to type. A program that still waits afterwards is stopped, unless its input is ended. */
  | { kind: "dialog"; player: Player; endsInput?: boolean };

export type FixedKind = "piped" | "typed";

/** What one run of a program is given. */
export interface Invocation extends Omit<Script, "input"> {
  input: Input;
  /** It says what to start, with which arguments, what to look at afterwards, and whether all that is hidden. */
  kase?: NamedCase;
  /** The size of a right output, which the output limit must leave room for. */
  expectedBytes?: number;
  /** The part of its time limits that the run gets, if not all. */
  timeShare?: number;
  /** Names what would count against a result. Giving this can only make a run quicker. */
  faultsIn?(result: RunResult): Promise<string[]>;
}

/** How a run ended. A failure of ours is no result: it is thrown as a GraderFault, so it cannot be graded by mistake. */
export type Outcome =
  | { ending: "exited" | "still-waiting"; limit?: undefined }
  | { ending: "crashed"; limit?: "stack" | "processes" }
  /** `clock` stands for the other two on a system that cannot tell them apart. */
  | { ending: "timed-out"; limit?: "cpu" | "sleep" | "clock" }
  | { ending: "output-limit"; limit?: "output" | "files" }
  | { ending: "memory-limit"; limit?: "memory" };

export type Limit = NonNullable<Outcome["limit"]>;

interface Details extends Omit<Transcript, "ending"> {
  /** It was still printing when its time ran out. */
  keptPrinting?: boolean;
  /** We cannot see this program read, so its turns may not show where it waited. */
  readsUnseen?: boolean;
  /** A sandbox or a runtime had to be started for this run alone, which takes far longer than the run. */
  startedSlowly?: boolean;
  /** Where the submission's folder lay. */
  home?: string;
  /** Which of its case's drivers it started. */
  driver?: string;
}

export type RunResult = Details & Outcome;

/** A program. Its result is what a new process would have done, whatever was run before. */
export type Runnable = (invocation: Invocation) => Promise<RunResult>;

/** About how long it takes to run into each limit, as a multiple of the time limit for computing. */
export const timeToReach: Record<Limit, number> = {
  ...{ cpu: 1, sleep: 2, clock: 3 },
  ...{ memory: 0.25, stack: 0.25, output: 0.2, files: 0.2, processes: 0.2 },
};

export function inputOf(input: Script["input"], kind: FixedKind = "typed"): Input {
  return typeof input === "string" ? { kind, text: input } : { kind: "dialog", player: input };
}

/** A case with its input as it stands, followed by end of file. */
export function invocationOf(kase: NamedCase, kind: FixedKind = "typed"): Invocation {
  const input = inputOf(typedText(kase), kind);
  return { files: { ...kase.files, ...kase.binaryFiles }, input, given: kase.given, kase };
}

/** For a program without a process, to which piping and typing are the same. */
export function runnableOf(program: Program): Runnable {
  return ({ files, given, input }) =>
    program.play({ files, given, input: input.kind === "dialog" ? input.player : input.text });
}

export function behaveAlike(a: RunResult, b: RunResult): boolean {
  return a.ending === b.ending && printedText(a) === printedText(b);
}
