import type { Example, Hint, Verdict } from "./evaluation.js";
import type { LanguageId } from "./language.js";
import type { Platform, SourceFile, Student } from "./submission.js";
import type { Problem } from "./transcript.js";

export type Status = "graded" | "build-failed" | "not-graded";

export type SandboxKind = "bubblewrap" | "user" | "none";

export interface ItemResult {
  id: string;
  title: string;
  score: number;
  maxScore: number;
}

export interface FindingResult {
  id: string;
  /** Absent where the assignment gives none. */
  title?: string;
  item: string;
  /** What it took from the item. */
  cost: number;
  /** The further items that paid part of the cost, where the tests that it fails in `item` are worth less. */
  otherItems?: string[];
  message: string;
  example?: Example;
  detail?: Problem;
}

export interface CheckResult {
  id: string;
  item: string;
  title: string;
  verdict: Verdict;
  /** What it took from the item. A failure that a finding was charged for takes nothing more. */
  cost: number;
  explainedBy?: string;
  /** The check whose failure kept it from being tried. */
  waitsFor?: string;
  example?: Example;
  detail?: Problem;
  /** Its example was left out because it comes from a hidden case. */
  hidden?: boolean;
  /** Kept from such an example: there was no program to run. */
  notStarted?: boolean;
}

export interface OverrideResult {
  /** An item's id, or `total`. */
  item: string;
  points: number;
  comment: string;
  /** The submission's fingerprint when the override was first seen. */
  fingerprint: string;
  /** The submission has changed since then. */
  stale: boolean;
}

export interface SubmissionResult {
  id: string;
  status: Status;
  /** With overrides, and before any late penalty. Null when not graded. */
  score: number | null;
  maxScore: number;
  /** Why it was not graded, or the compiler's words. */
  reason?: string;
  /** It was not graded through no fault of the student. */
  graderFault?: boolean;
  /** The library for want of which it was not graded. */
  missingLibrary?: string;
  /** The first build error, in plain words. */
  problem?: Problem;
  items: ItemResult[];
  findings: FindingResult[];
  checks: CheckResult[];
  /** Places in the source to look at, the surest first. Absent in files from release 0.1.0. */
  hints?: Hint[];
  /** Why a person should look at it; empty if nobody need. */
  review: string[];
  /** The prompt at which the grader lost its way. The score then stays out of gradebooks until it has an override. */
  unanswered?: string;
  /** Repairs and other remarks that cost nothing. */
  notes: string[];
  language?: LanguageId;
  student: Student;
  sources: SourceFile[];
  /** A hash of the files handed in. */
  fingerprint: string;
  /** Equal for submissions that fail for the same cause. */
  signature?: string;
  /** The containment that this submission ran under. */
  sandbox?: SandboxKind;
  overrides?: OverrideResult[];
  /** The result before overrides, where there are any. */
  automatic?: Pick<SubmissionResult, "status" | "score" | "items">;
  late?: { penalty: number; reason: string };
  /** The score less any late penalty: what goes in a gradebook. */
  finalScore: number | null;
}

export interface IgnoredEntry {
  path: string;
  reason: string;
}

export interface Results {
  format: 1;
  /** The version of gridgrade that wrote it. */
  version: string;
  /** The command that wrote it. Absent in files from release 0.1.0. */
  command?: "grade" | "check";
  assignment: string;
  /** Changes with the cases, the checks and their points. Absent in files from release 0.1.0. */
  rubricId?: string;
  title: string;
  seed: number;
  sandbox: SandboxKind;
  platform: Platform;
  /** The command that repeats a case, less the submission's path and the case's id. */
  replayCommand: string;
  /** Present for a student pack, whose score is an estimate. */
  estimate?: { checksLeftOut: number };
  latePolicy?: LatePolicy;
  submissions: SubmissionResult[];
  /** Entries of the download that belong to no submission. */
  ignored: IgnoredEntry[];
}

export interface LatePolicy {
  /** ISO 8601. */
  due?: string;
  /** Percent of the maximum score, for each day begun. */
  percentPerDay: number;
  maxPercent: number;
  graceMinutes: number;
  /** A later due date, by student id. */
  extensions: Record<string, string>;
}
