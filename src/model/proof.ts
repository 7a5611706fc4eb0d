/** Why a test does not count. */
export const flaws = ["solution-fails", "ignores-the-program", "accepts-anything", "expects-nothing"] as const;
export type Flaw = (typeof flaws)[number];

/** What a comparison may leave free. */
export const leniencies = ["spaces", "trailing-spaces", "notation", "letter-case", "order", "tolerance"] as const;
export type Leniency = (typeof leniencies)[number];

/** Something that is not forgiven, because a program that skips the task would gain by it. */
export interface TurnedOff {
  /** A finding's id, or a leniency. */
  id: string;
  /** For a leniency: the cases in which it is off. */
  cases?: string[];
  /** The program that would gain, as the subject of a sentence. */
  decoy: string;
  /** What that program would get, in percent. */
  percent: number;
}

/** What is known of the code that students start from. Its bugs are their task, and so are never slips. */
export interface Starter {
  texts: string[];
  /** It does not build, or stops on a name. */
  isBroken: boolean;
  /** A hash of each wrong output, by case. Empty for a skeleton, which answers alike whatever the input. */
  wrongOutputs: { id: string; hash: string }[];
}

/** What an assignment's solution and its decoys show of it. */
export interface Proof {
  broken: { id: string; flaw: Flaw }[];
  /** The tests that the solution fails, where those are most. It may then be the solution that is wrong, so they count. */
  disputed: string[];
  turnedOff: TurnedOff[];
  /** Whether the solution leaves it to the language how a half is rounded. Absent without a solution. */
  leavesHalves?: boolean;
  /** The texts that the solution can print. Students never get these. */
  solutionLiterals?: string[];
  /** The functions that the solution defines, and that a standard library has too. To import one is to skip the task. */
  ownNames?: string[];
  /** The functions for which the solution prints what could be read as their value. Absent without a solution. */
  printers?: string[];
  starter?: Starter;
}

export const nothingProved: Proof = { broken: [], disputed: [], turnedOff: [] };
