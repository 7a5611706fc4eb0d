import type { Step } from "./calls.js";
import { hashOf } from "./hash.js";
import type { Start } from "./start.js";
import { textOf } from "./transcript.js";

/** What one run of a program is given. */
export interface Case {
  /** Text files for the working directory, by name. */
  files: Record<string, string>;
  /** The lines to type. */
  input: string[];
  /** Shown to the reference alone, such as the grid that a random program happened to print. */
  given?: string;
}

export const comparisonModes = [
  "default",
  "exact",
  "lines",
  "tokens",
  "numbers",
  "ignore-prompts",
  "transcript",
  "contains",
  "pattern",
  "checker",
] as const;

/** How an output is compared with the expected one. */
export interface Comparison {
  mode: (typeof comparisonModes)[number];
  ignoreCase?: boolean;
  /** The lines may come in any order; under `tokens` the words, and under `numbers` the numbers. */
  anyOrder?: boolean;
  /** A number passes if it is within either. */
  absoluteTolerance?: number;
  relativeTolerance?: number;
  /** For `exact`: white space at the very start and end is free. */
  trim?: boolean;
  /** For `checker`: the path of a program or of a TypeScript function, and the program's further arguments. */
  program?: string;
  function?: string;
  args?: string[];
  /** Python prints the output, so numbers in braces are a set and no array. */
  printsSets?: boolean;
  /** Set where spacing is the task: spaces and empty lines count as under `lines`, or those at a line's end do too. */
  countsSpaces?: "within-lines" | "everywhere";
  /** Set where the way to write a value is the task, so that an equal value in another notation does not pass. */
  countsNotation?: boolean;
}

/** Judges an output where several are right: `true` passes, and `false` or a reason for the student fails. */
export type Checker = (run: {
  input: string;
  expected: string;
  actual: string;
}) => boolean | string | Promise<boolean | string>;

/** The modes in which the stored text is not the one right output. */
export function isLoose({ mode }: Comparison): boolean {
  return mode === "contains" || mode === "pattern" || mode === "checker";
}

/** Whether a space more or less within a line fails a case. */
export function spacesCount({ mode, countsSpaces }: Comparison): boolean {
  return mode === "exact" || mode === "lines" || countsSpaces !== undefined;
}

/** What a case of an assignment without code asks for, beyond its input and its output. */
export interface Setup {
  title?: string;
  comparison?: Comparison;
  start?: Start;
  /** Which test of its start's file it is. Its source is empty if that is not known. */
  test?: { name: string; source: string };
  /** Its share of its item's points, 1 by default. */
  weight?: number;
  /** The statements of a test of functions. Its `input` has their text, which is not typed. */
  steps?: Step[];
  args?: string[];
  exitStatus?: number;
  stderr?: string;
  /** What must be in the files that the program writes, by name. */
  writes?: Record<string, Buffer>;
}

export function comparisonIn({ comparison }: Setup): Comparison {
  return comparison ?? { mode: "default" };
}

/** A case as the engine holds it. */
export interface NamedCase extends Case, Setup {
  /** What `gridgrade replay` takes. */
  id: string;
  group: string;
  hidden: boolean;
  /** Data files that are not UTF-8 text. */
  binaryFiles?: Record<string, Uint8Array>;
  /** The last input line has no line ending. */
  unterminated?: boolean;
  /** In a derived case: a call in its driver, and the one that takes its place. */
  call?: { from: string; to: string };
  /** The stored output. It decides where the assignment has no reference in code. */
  expected?: string;
}

/** Orders cases from the easiest to read to the hardest. */
export function sizeOf(kase: Case): number {
  const fileText = Object.values(kase.files).join("").replace(/\s/g, "");
  return 4 * fileText.length + kase.input.join("\n").length;
}

/**
 * Orders cases by what they hold, so that their names can decide nothing. The hidden ones go last, since a supervisor
 * that has seen one must be replaced before a visible one. Those that wait for a check go after the others, or a looping
 * program would spend its time on cases that count only once others pass.
 */
export function inStandardOrder<Kase extends NamedCase>(cases: Kase[], waits = (_: Kase): boolean => false): Kase[] {
  const keyed = cases.map((kase) => {
    const held = [kase.input, kase.files, kase.args, kase.expected, kase.test?.source];
    return {
      kase,
      rank: 2 * Number(kase.hidden) + Number(waits(kase)),
      size: sizeOf(kase),
      hash: hashOf([JSON.stringify(held)]),
    };
  });
  keyed.sort((a, b) => a.rank - b.rank || a.size - b.size || a.hash.localeCompare(b.hash));
  return keyed.map(({ kase }) => kase);
}

export function isHiddenName(name: string): boolean {
  return /invis|hidden|secret/i.test(name);
}

/** A case's lines as they reach standard input. */
export function typedText({ input, unterminated }: Pick<NamedCase, "input" | "unterminated">): string {
  return unterminated ? input.join("\n") : textOf(input);
}
