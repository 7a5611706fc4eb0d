import type { Evaluation } from "./evaluation.js";

/** The program does not build or stops on a name; or it runs, and fails tests. */
export const slipIds = ["syntax-slip", "one-slip"] as const;
export type SlipId = (typeof slipIds)[number];

/** In a hundred points. `init` writes them, and a mend is offered at them where an assignment has none. */
export const usualSlipCosts: Record<SlipId, number> = { "syntax-slip": 10, "one-slip": 15 };

export const maxSlips = 3;

export const isSlip = (id: string | undefined): boolean => slipIds.some((slip) => slip === id);

/** Some lines of a student's source, before and after an edit. */
export interface Hunk {
  file: string;
  line: number;
  before: string;
  after: string;
}

const longestEdit = 300;

export function diffInOneLine(hunks: Hunk[]): string {
  const [only] = hunks;
  const added = only?.after.split("\n").filter((line) => !only.before.split("\n").includes(line)) ?? [];
  if (
    hunks.length === 1 &&
    added.length === 1 &&
    only?.after.split("\n").length === (only?.before.split("\n").length ?? 0) + 1
  )
    return `add the line  ${added[0]?.trim().slice(0, longestEdit)}`;
  const side = (key: "before" | "after"): string =>
    hunks
      .map((hunk) => hunk[key].trim().replace(/\s*\n\s*/g, " ⏎ "))
      .join(" … ")
      .slice(0, longestEdit);
  const [before, after] = [side("before"), side("after")];
  return before === after ? `${before}  →  the same, indented otherwise` : `${before}  →  ${after}`;
}

/** One small edit that a program needs, or the same edit in several places. */
export interface Slip {
  finding: SlipId;
  /** The kind of slip, by which a class is grouped. */
  title: string;
  /** For the instructor's eyes only. */
  diff: Hunk[];
  /** The same edit is made in several places. */
  isRepeated?: boolean;
  /** It rests on a hidden case. */
  hidden?: boolean;
  /** Only a derived input shows it. Nobody else would pay for it, so it costs nothing. */
  untested?: boolean;
  /** The tests chose its edit, and no further input could be derived to try it on. */
  onTestsAlone?: boolean;
}

/** Slips with which a program was proved right. */
export interface Mend {
  slips: Slip[];
  /** Of the mended program. All that is still wrong with that has a finding of its own. */
  evaluation: Verdicts;
}

/** What scoring needs of an evaluation. */
export type Verdicts = Pick<Evaluation, "checks" | "findings">;
