// A function, a class or a program for which tests are made.
import type { Reach } from "../../derive/domains/clues.js";
import type { Drawing } from "../../derive/domains/draw.js";
import type { Value } from "../../model/calls.js";
import type { NamedCase } from "../../model/case.js";
import type { RunResult } from "../../run/invocation.js";

/** An input, with the solution's answer. */
export interface Candidate {
  kase: NamedCase;
  /** What each function is given, or what is typed, with the names for that. */
  given: { callee: string; names: string[]; args: Value[] }[];
  /** Whether a run does what the solution did. */
  isMetBy(run: RunResult): boolean;
  /** The instructor gave it. */
  isExample?: boolean;
}

export interface Subject {
  name: string;
  examples: Candidate[];
  /** The numbers at which its answers are likely to turn. */
  turns: number[];
  /** The input of a draw as text, and the way to have it answered. That gives nothing if the solution does not take it. */
  draw(drawing: Drawing, reach: Reach): { text: string; answer(): Promise<Candidate | undefined> } | undefined;
  /** From here on, `within` goes by these. */
  learn(candidates: Candidate[]): void;
  /** What else was assumed, in sentences. */
  notes: string[];
}
