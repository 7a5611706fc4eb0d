import type { NamedCase } from "../model/case.js";
import type { Program, Script, Transcript } from "../model/transcript.js";

/**
 * A way of running a program.
 *
 * - `piped`: a fresh process, with the whole input there from the start. This is the plain way.
 * - `typed`: a fresh process that gets a line each time it waits, as at a keyboard. It counts just as much.
 * - `words`: as `typed`, but a word at a time, which shows where within a line the program prompts.
 * - `watched`: for a program whose launcher cannot see it wait. It gets a line each time that it falls asleep.
 * - `quick`: the shortcut. As `typed`, but in a warm runner where there is one, and with a long input hurried.
 *   A program that seems to read in a way that its launcher cannot see gets its input piped.
 */
export type Way = "piped" | "typed" | "words" | "watched" | "quick";

/** How many lines of a fixed input the quick way types before it hands over the rest at once. */
export const quickLines = 1000;

/** The time limit of a brief run. */
export const briefSeconds = 0.2;

export interface RunOptions {
  way: Way;
  /** It gets only `briefSeconds`. If it needs more, that says nothing of the program. */
  brief?: boolean;
  /** The size of a right output, which the output limit must leave room for. */
  expectedBytes?: number;
  /** Nothing that the program learns in this run may be left for a run that its student can see. */
  hidden?: boolean;
  /** The case, whose setup may say what to start and what to look at afterwards. */
  kase?: NamedCase;
}

export interface Run extends Transcript {
  /** The most time that was counted against one of its limits. */
  seconds?: number;
  /** Set if it ran into a limit: how long we waited for that, as a multiple of the time limit for computing. */
  waste?: number;
  /** Where the submission's folder lay. */
  home?: string;
  /** Which of its case's drivers it started. */
  driver?: string;
}

/** A program that can be run in each of the ways. */
export interface Runnable {
  /** How many runs it can take at once. */
  lanes: number;
  /** The ways that really differ for it. It always has `typed`, which stands in for any other. */
  ways: Way[];
  run(script: Script, options: RunOptions): Promise<Run>;
}

/** For a program without a process, which behaves the same in every way. */
export function runnableOf(program: Program): Runnable {
  return { lanes: 1, ways: ["typed"], run: (script) => program.play(script) };
}
