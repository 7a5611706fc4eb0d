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

/** How an output is compared with the expected one. */
export interface Comparison {
  mode: "exact" | "default" | "tokens" | "ignore-prompts";
  ignoreCase?: boolean;
  /** For `tokens`. A number passes if it is within either. */
  absoluteTolerance?: number;
  relativeTolerance?: number;
}

/** A case as the engine holds it. */
export interface NamedCase extends Case {
  /** What `gridgrade replay` takes. */
  id: string;
  group: string;
  hidden: boolean;
  /** Data files that are not UTF-8 text. */
  binaryFiles?: Record<string, Uint8Array>;
  /** The last input line has no line ending. */
  unterminated?: boolean;
  /** The stored output. It decides where the assignment has no reference in code. */
  expected?: string;
}

/** Orders cases from the easiest to read to the hardest. */
export function sizeOf(kase: Case): number {
  const fileText = Object.values(kase.files).join("").replace(/\s/g, "");
  return 4 * fileText.length + kase.input.join("\n").length;
}

export function isHiddenName(name: string): boolean {
  return /invis|hidden|secret/i.test(name);
}

/** A case's lines as they reach standard input. */
export function typedText({ input, unterminated }: Pick<NamedCase, "input" | "unterminated">): string {
  return unterminated ? input.join("\n") : textOf(input);
}
