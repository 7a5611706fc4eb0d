import type { Grid } from "./answers.js";
import type { Mend } from "./mend.js";
import type { CellPlace } from "./submission.js";
import type { Ending, Problem, Turn } from "./transcript.js";

export type Verdict = "passed" | "wrong-output" | Exclude<Ending, "exited"> | "skipped" | "grader-error";

/** The label of what a unit test makes of a program. */
export const testResult = "the test's result";

/** The one answer that an example is about. */
export interface Difference {
  label: string;
  /** The reference's answer. */
  expected: string | Grid;
  actual: string | Grid;
  /** Spaces and line endings count, so reports make them visible. */
  exact?: boolean;
  /** The text that `actual` was read from. */
  quote?: string;
  /** For a grid: the line on which each row was printed, where every one of them was found. */
  expectedLines?: string[];
  actualLines?: string[];
  /** `actual` with its faults of form put right. Those have a finding of their own, and are not marked here. */
  inForm?: string;
  /** `unread`: no answer was found, and `actual` is what was printed instead. `described`: it is in our words. */
  kind?: "unread" | "described";
}

/** A failing case, as reports show it. */
export interface Example {
  /** What `gridgrade replay` takes. */
  case: string;
  files: Record<string, string>;
  /** The command line, where the case names a program or has arguments. */
  command?: string[];
  /** The instructor's code that was run: a driver, or one unit test. */
  driver?: { name: string; text: string };
  /** The calls that were made, as the student would write them, up to the one that failed. */
  calls?: string[];
  /** There was no program to run, and `problem` says why. */
  notStarted?: boolean;
  /** As the reference takes it. */
  input: string[];
  /** What was typed in a dialog, if the program's own prompts made that differ from `input`. */
  typed?: string[];
  /** The dialog was over after so many lines of `input`. */
  endedAfter?: number;
  /** The prompt at which the grader lost its way. */
  unanswered?: string;
  /** The ids of other findings that also change the answer here. */
  alsoShows?: string[];
  /** All that the reference printed. */
  expected: string;
  /** All that the program printed. */
  actual: string;
  /** What it printed to standard error, where the test does not look at that. */
  stderr?: string;
  difference: Difference;
  /** The run as it would look at a keyboard. */
  dialog: Turn[];
  problem?: Problem;
  /** From a hidden case: for the instructor's eyes only. */
  hidden?: boolean;
}

export interface CheckOutcome {
  id: string;
  verdict: Verdict;
  /** The mistake that accounts for this failure. */
  explainedBy?: string;
  /** Sets of findings of which each accounts for the whole failure, where that is more than `explainedBy` alone. */
  accounts?: string[][];
  example?: Example;
  /** The share of its points that it earns though it fails, where a test gives partial credit. */
  earned?: number;
  /** The check whose failure kept it from being tried. */
  waitsFor?: string;
  /** Why it was skipped, or what is wrong in the source. */
  detail?: Problem;
}

/** Something that an explainer has to say of a program. */
export interface Finding {
  id: string;
  /** Both are absent for a mistake that the assignment declares, which has them there. */
  title?: string;
  message?: string;
  example?: Example;
}

/** A place in the student's own source to look at. */
export interface Hint {
  file: string;
  line: number;
  cell?: CellPlace;
  /** What kind of thing to check there. It never gives the edit. */
  message: string;
  kind: "edit" | "warning" | "crash" | "text" | "pitfall";
  /** The change that got the program further: for the instructor's eyes only. */
  edit?: string;
  /** The title of the slip that the edit undoes. */
  slip?: string;
  /** It rests on a hidden case: for the instructor's eyes only. */
  hidden?: boolean;
}

/** What the search for slips adds to a program that does not build. */
export type Search = Pick<Evaluation, "hints" | "mend" | "notes" | "lacksHints">;

/** What running a program showed, with no points in it, so that new points need no new run. */
export interface Evaluation {
  checks: CheckOutcome[];
  findings: Finding[];
  /** The surest first. */
  hints?: Hint[];
  mend?: Mend;
  /** Allowances that were made while it ran, for the report. */
  notes: string[];
  /** Equal for programs that fail for the same cause. */
  signature?: string;
  /** A failure rests on a run in which the grader lost its way, at this prompt. */
  unanswered?: string;
  /** Why a person should read its words, if a cost for `wording` lets them pass. */
  rewording?: string;
  /** Why a person must decide the score. */
  held?: string;
  /** The same, where only the score as it was handed in is in doubt, and not that of its mend. */
  heldUnlessMended?: string;
  /** The time budget ran out before every case had been run. */
  partial?: boolean;
  /** Something of ours kept it from being searched in full, so another run may find a slip that this did not. */
  lacksHints?: boolean;
}
