import type { Replies } from "./calls.js";
import type { CellPlace } from "./submission.js";

/** One typed line, and all that the program printed until it next waited. The first turn has no typed line. */
export interface Turn {
  typed?: string;
  printed: string;
}

export type Ending = "exited" | "crashed" | "timed-out" | "output-limit" | "memory-limit" | "still-waiting";

/** A crash or a build error in plain words, with its place in the student's own source. */
export interface Problem {
  message: string;
  file?: string;
  line?: number;
  /** Where the line lies in its notebook. Scoring adds it. */
  cell?: CellPlace;
  /** A code for the kind of problem, and the compiler's or the runtime's own words. Code goes by these, never by `message`. */
  cause?: string;
  error?: string;
  /** What the variables on the line of a crash held as it began, such as `i = 5`. */
  values?: string[];
  /** An import that is not there, and the one that is nearest to it. */
  misspelt?: { written: string; meant: string };
}

export interface Transcript {
  turns: Turn[];
  ending: Ending;
  stderr: string;
  problem?: Problem;
  /** If it asked for a line after the last one: how much of its last turn it had printed by then. */
  waitedAtEnd?: number;
  /** It was typed to, and ended without asking for any line. */
  readNothing?: boolean;
  /** Known if it ended by itself, in a case that asks for it. */
  exitStatus?: number;
  /** The files that the case asks for, as far as they were written. */
  written?: Record<string, Buffer>;
  /** What a checker or a test framework made of the run. `earned` is the share of its points that a failed test awards. */
  ruling?: { passes: boolean; message?: string; earned?: number };
  /** What came of the statements of a test of functions. */
  calls?: Replies;
  /** The numbers that it rounded from exactly a half, each with its other rounding. Languages differ in that. */
  halves?: Record<string, string>;
  /** There was no program to run, since it is missing or does not build. */
  notStarted?: boolean;
}

/** A running program, as the person at the keyboard sees it. */
export interface Terminal {
  /** What it printed before it first waited. */
  readonly opening: string;
  /** False once it has ended. */
  readonly waiting: boolean;
  /** Types a line and returns what is printed until the next wait. Does nothing once the program has ended. */
  type(line: string): Promise<string>;
}

/** Decides what to type. When it returns, a program that still waits is stopped. */
export type Player = (terminal: Terminal) => Promise<void>;

export interface Script {
  files: Record<string, string | Uint8Array>;
  /** Fixed text, followed by end of file, or a dialog. */
  input: string | Player;
  given?: string;
}

/** A student's process, the reference and a wrong variant of the reference are all just programs. */
export interface Program {
  play(script: Script): Promise<Transcript>;
}

/** Everything that the program wrote to standard output. */
export function printedText(transcript: Pick<Transcript, "turns">): string {
  return transcript.turns.map((turn) => turn.printed).join("");
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** The screen, with each typed line where a terminal would show it. */
export function withTyping({ turns }: Pick<Transcript, "turns">): string {
  return turns.map(({ typed, printed }) => (typed === undefined ? printed : `${typed}\n${printed}`)).join("");
}
