// What the server sends to the app. A student's `id` and a file's `path` are keys, which the app never shows.

import type { Reusable } from "../6-class/journal.js";
import type { Action } from "../6-class/journal-format.js";
import type { FollowUpLine } from "../7-publish/formats/follow-ups.js";
import type { MarkerLine } from "../7-publish/formats/markers.js";
import type { Remark } from "../7-publish/formats/remarks.js";
import type { RubricLine } from "../7-publish/formats/rubric-line.js";
import type { Example } from "../model/evaluation.js";
import type { ItemResult, MendResult } from "../model/results.js";
import type { SimilarPair } from "../model/similarity.js";
import type { Cell, Platform } from "../model/submission.js";

export type { Action };

export interface StudentRow {
  id: string;
  fingerprint: string;
  label: string;
  score: string;
  /** `held`: no gradebook gets a score yet. `open`: it does, but a person should look. */
  state: "held" | "open" | "done";
  isLate: boolean;
  /** The ids of the items that a person has yet to mark. */
  unmarked: string[];
}

export interface Member {
  id: string;
  isOpen: boolean;
  /** The entry that took the student out of the group. */
  takenOutBy?: string;
}

/** Students whom one decision can cover. */
export interface Group {
  id: string;
  /** A `slip` or a `finding` needs nobody: it is there so that its price can be changed. */
  kind: "dispute" | "mend" | "cause" | "mark" | "slip" | "finding";
  title: string;
  why: string;
  /** The item that a decision is most likely to be about. */
  item: string;
  members: Member[];
  decisions: DecisionLine[];
}

export interface DecisionLine {
  /** Absent for a row of overrides.csv. */
  entry?: string;
  words: string;
  origin?: string;
  /** The id of the comment, where it is one that can be reused. */
  reuses?: string;
}

export interface TestRow {
  id: string;
  title: string;
  failing: number;
  ruling?: "drop" | "credit";
  /** The entries that rule on it now, which a new ruling replaces. */
  entries: string[];
  /** What each marker would do, where they disagree. */
  dispute?: string;
}

export interface Overview {
  /** It changes whenever anything else here, or of any student, does. */
  version: string;
  /** How many entries this marker's journal has. An action says how many its page had seen. */
  seen: number;
  title: string;
  platform: Platform;
  marker?: string;
  /** The groups hold only this marker's share. */
  isDealt: boolean;
  markers: MarkerLine[];
  followUps: FollowUpLine[];
  /** The total comes last. */
  items: Pick<ItemResult, "id" | "title" | "maxScore" | "manual">[];
  students: StudentRow[];
  groups: Group[];
  tests: TestRow[];
  /** Tests that were made from the solution, and that the class disagrees with. One decision answers for all. */
  question?: { tests: string[]; words: string };
  canRescore: boolean;
  comments: (Reusable & { students: number })[];
  pairs: SimilarPair[];
  /** How many decisions are in force in the journal, and the latest. */
  decisions: number;
  last?: Required<Pick<DecisionLine, "entry" | "words">>;
  warnings: string[];
  /** A file of the folder cannot be read, so this is how things stood before. */
  problem?: string;
}

export type TokenKind = "comment" | "string" | "number" | "keyword" | "type" | "call";
export type Token = [text: string, kind?: TokenKind];

export interface LineNote {
  line: number;
  kind: "hint" | "comment";
  words: string;
}

export interface FileView {
  path: string;
  title: string;
  lines: Token[][];
  cells?: Cell[];
  notes: LineNote[];
}

/** Decisions that contradict each other, by marker. */
export interface DisputeView {
  sides: { marker: string; words: string; entries: string[] }[];
  /** Earlier settlements for this student that a new one replaces. */
  settlements: string[];
}

export interface StudentView {
  id: string;
  fingerprint: string;
  about: string;
  /** Why a person must still look. */
  open: string[];
  /** Why it did not build, or was not graded. */
  reason?: string;
  mend?: MendResult;
  disputes: DisputeView[];
  attempts: { number: number; when: string; score: string; counts: boolean }[];
  items: ItemResult[];
  /** The points that were given, before any deduction. `entry` is there if a new mark would replace it. */
  marks: { item: string; points: number; entry?: string }[];
  rubric: RubricLine[];
  decisions: DecisionLine[];
  remarks: (Pick<Remark, "title" | "paragraphs" | "example"> & { cost: string })[];
  notes: string[];
  files: FileView[];
}

/** The commonest ways in which the class fails one test. */
export interface TestView {
  answers: { students: number; example: Example }[];
}

/** What an action would do to the final scores. */
export interface Preview {
  changes: { from: string; to: string; ids: string[] }[];
  notice?: string;
}

export interface Saved {
  entry: string;
  words: string;
  overview: Overview;
}

export interface Download {
  name: string;
  base64: string;
  warnings: string[];
}
