import { anyNumber, isBlank, joined, type Token } from "../../../compare/tokens.js";
import type { formIds } from "../../../model/general-findings.js";
import type { Rewrite } from "../rewrite.js";
import type { Vocabulary } from "../vocabulary.js";

/** A rewrite that one test suggests. */
export interface Proposal extends Rewrite {
  /** What that test types. */
  input: Token[];
}

/** One way in which a right answer can be in the wrong form. */
export interface Form {
  id: (typeof formIds)[number];
  title: string;
  /** Whether a rewrite is of this kind, and touches no answer. */
  takes(proposal: Proposal, vocabulary: Vocabulary): boolean;
  /** In how many of some tests it must show, given the rewrites that were learnt before it. */
  testsNeeded(rewrite: Rewrite, tests: number, earlier: Rewrite[]): number;
  /** What the program does, as a sentence without its subject "You" and its full stop. */
  describe(rewrite: Rewrite): string;
  /** Likewise, where only hidden tests show it. */
  unquoted: string;
  advice: string;
}

/** One test alone proves nothing: any wrong output differs from the right one somehow. */
export const twoTests = 2;
export const longestQuote = 70;
const quotedLines = 3;

export function marksOf(tokens: Token[]): string[] {
  return tokens.map(({ text }) => text).filter((text) => !isBlank(text));
}

export function quoted(tokens: Token[]): string {
  const lines = joined(tokens)
    .replaceAll(anyNumber, "…")
    .split("\n")
    .flatMap((line) => line.trim().replace(/\s+/g, " ") || [])
    .map((line) => `\`${line.length > longestQuote ? `${line.slice(0, longestQuote)}…` : line}\``);
  if (lines.length > 0)
    return [...lines.slice(0, quotedLines), ...(lines.length > quotedLines ? ["more"] : [])].join(" and ");
  const count = (blank: string, name: string): string[] => {
    const times = tokens.filter((token) => token.text === blank).length;
    return times === 0 ? [] : [times === 1 ? `a ${name}` : `${times} ${name}s`];
  };
  return [...count("\n", "line break"), ...count("\t", "tab"), ...count(" ", "space")].join(" and ") || "white space";
}
