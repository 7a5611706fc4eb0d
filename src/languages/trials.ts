// What it takes to run hundreds of edited copies of a program.
import type { Node } from "web-tree-sitter";
import type { Repair } from "../model/project.js";

/** Several edited copies of one file, as one file that is built once. */
export interface Combined {
  text: string;
  /** The files that make a run take the copy with this number. Zero is the original. */
  choose(copy: number): Record<string, string>;
  /** The copy that a line of the text belongs to. */
  copyAt(line: number): number | undefined;
}

/** A variable that may be read before it is set. */
export interface Suspect {
  name: string;
  /** Where it is declared. */
  line: number;
  /** Where to fill it: after its declaration, or after its own name if that is in the head of a for. */
  end: number;
  isInHead: boolean;
}

export interface Trials {
  /** About how many runs one build takes. */
  buildCost: number;
  /** The same for a run that starts a runtime, where it is the program and not the machine that makes that necessary. */
  slowStartCost?: number;
  /** What a run counts as, if not one. Changing any of these costs changes which slips are found, and so scores. */
  runCost?: number;
  /** How many turns of a loop take a few milliseconds. */
  steps: number;
  /** Makes a file stop with an error after so many steps. That is quick, and the same on a busy machine. */
  limitSteps(root: Node, most: number): Repair[];
  /** An expression that is false, and prints a line with a mark, and then one with `valueMark` for each variable that is plain to show. */
  watch(mark: string, names: string[], stream: "stdout" | "stderr"): string;
  /** What a file with such an expression must start with. It leaves the lines' numbers as they are. */
  watchPrelude?: string;
  /** A build under the sanitizers shows a misuse of memory that an ordinary run may get away with. */
  hasSanitizers?: boolean;
  /** For a language in which a variable can be read before it is set, and then holds whatever was there. */
  unset?: {
    suspectsIn(root: Node, language: string): Suspect[];
    /** Lets a run fill any one of them with rubbish. They are numbered from `first`. */
    spoiling(suspects: Suspect[], first: number): Repair[];
    /** The files that make a run spoil the one with this number. Zero is none. */
    choosing(number: number, isNegative: boolean): Record<string, string>;
  };
  /** For a language that is slow to build: the parts of a file that can be copied, and how to make one file of copies. */
  copies?: {
    parts(root: Node): Node[];
    combine(text: string, copies: { start: number; end: number; text: string }[]): Combined;
  };
}

export const valueMark = "gridgrade-value ";

export const loopTypes: string[] = [
  ...["while_statement", "do_statement", "for_statement"],
  ...["for_in_statement", "enhanced_for_statement", "for_range_loop"],
];

export function insertion(at: number, text: string): Repair {
  return { start: at, end: at, text };
}

/** Puts a statement before the body of each node of some types, in a language with braces. */
export function beforeBodies(root: Node, types: string[], statement: string): Repair[] {
  return root
    .descendantsOfType(types)
    .flatMap((node) => node.childForFieldName("body") ?? [])
    .flatMap(({ startIndex, endIndex }) => [insertion(startIndex, `{ ${statement} `), insertion(endIndex, " }")]);
}
