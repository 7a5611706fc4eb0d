import type { Check, Item, Mistake, Rubric } from "./assignment.js";
import type { Decision, Ruling } from "./decision.js";
import type { CheckOutcome, Example, Hint, Verdict } from "./evaluation.js";
import type { FollowUp } from "./follow-up.js";
import type { Slip, Verdicts } from "./mend.js";
import type { SimilarPair } from "./similarity.js";
import type { Platform, SourceFile, Student } from "./submission.js";
import type { Problem } from "./transcript.js";

export type Status = "graded" | "build-failed" | "not-graded";

export type SandboxKind = "bubblewrap" | "namespaces" | "landlock" | "user" | "none";

export interface ItemResult {
  id: string;
  title: string;
  score: number;
  maxScore: number;
  /** A person marks it. Until then it is `unmarked`, and its score of 0 stands for none. */
  manual?: "unmarked" | "marked";
  /** The part of its adjustments that would have taken it past its maximum, or below zero. */
  cut?: number;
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
  /** The share of its points that it earns though it fails, where a test gives partial credit. */
  earned?: number;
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

/** One of the instructor's decisions, as it bears on one student. */
export interface DecisionResult extends Decision {
  /** The submission's fingerprint when it was decided. */
  fingerprint: string;
  /** The submission has changed since then. */
  stale: boolean;
  /** It set points below the automatic score of that time, so it was no partial credit. */
  lowers?: boolean;
  /** Why it may not do what was meant. The score stays out of gradebooks until it is changed or removed. */
  doubt?: string;
  /** In a member's own result: it was decided for the whole team. */
  ofTeam?: boolean;
  /** An earlier release stored it, and its score is kept: a total is after lateness, and a bonus stops at the maximum. */
  keepsOldMeaning?: boolean;
}

/** One of several attempts. Its scores are the automatic ones. */
export interface AttemptResult extends Pick<SubmissionResult, "score" | "finalScore"> {
  /** From 1, in the order of time. */
  number: number;
  submittedAt?: string;
}

/** What a course allows one student on one assignment. */
export interface Allowance {
  /** As the download has it. The members of a team that it does not list all have the team's. */
  id: string;
  /** The slip days that they have before this assignment. */
  slipDays?: number;
  /** Days that are added to the due date. */
  extraDays?: number;
  /** A due date of their own. */
  until?: string;
  excused?: boolean;
}

/** What one marker gives for an item, over the students for whom they decided it. */
export interface MarkerMean {
  /** Absent for what was decided under no name. */
  marker?: string;
  item: string;
  students: number;
  mean: number;
}

/** What scoring needs of a run. With it, a test can be dropped later and nothing run again. */
export interface Outcomes {
  /** Those that did not pass. */
  checks: Pick<CheckOutcome, "id" | "verdict" | "explainedBy" | "accounts">[];
  findings: string[];
}

/** A rubric without its code. */
export interface Scoring extends Pick<Rubric, "costs"> {
  rubric: (Pick<Item, "id" | "title" | "points" | "allOrNothing"> & {
    checks: (Pick<Check, "id" | "title" | "weight"> & {
      isRule?: boolean;
      finding?: Omit<NonNullable<Check["finding"]>, "specimen">;
    })[];
  })[];
  mistakes?: Pick<Mistake, "id" | "title" | "item" | "cost" | "message">[];
}

export interface MendResult {
  /** The score of the program as it was handed in, and with its slips charged in place of its tests. */
  before: number;
  after: number;
  /** The score is `after`: the assignment gives these slips a cost, or the instructor has accepted the offer. */
  counts: boolean;
  slips: Slip[];
}

/** The fields that change where a test is dropped or credited, or a mend is accepted or refused. */
export type Rescored = Pick<SubmissionResult, "findings" | "checks" | "hints" | "unanswered" | "held" | "mend">;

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
  /** Places in the source to look at, the surest first. */
  hints?: Hint[];
  /** Present where a few small edits were proved to make the program right. */
  mend?: MendResult;
  /** With a mend: what both programs did, so that either can be scored again. */
  verdicts?: { handedIn: Verdicts; mended: Verdicts; heldUnlessMended?: string };
  /** Why a person should look at it; empty if nobody need. A decision settles a reason, and leaves it here. */
  review: string[];
  /** The prompt at which the grader lost its way. The score then stays out of gradebooks until it has an override. */
  unanswered?: string;
  /** Why the score may be unjust or unearned. It then stays out of gradebooks until a person decides. */
  held?: string;
  /** Repairs and other remarks that cost nothing. */
  notes: string[];
  language?: string;
  student: Student;
  /** This is no submission, but one member's own result for the submission `team`. Its `id` is `member:` and this id. */
  member?: { id: string; team: string };
  /** The ids of the members who have a result of their own, and so do not get this one. */
  scoredApart?: string[];
  sources: SourceFile[];
  /** A hash of the files handed in. */
  fingerprint: string;
  /** Equal for submissions that fail for the same cause. */
  signature?: string;
  /** The containment that this submission ran under. */
  sandbox?: SandboxKind;
  /** Written by `grade`, for a submission that was graded. */
  outcomes?: Outcomes;
  /** Every decision that is in force. */
  decisions?: DecisionResult[];
  /** The decisions that set points. */
  overrides?: OverrideResult[];
  /** The result before decisions, where there are any. */
  automatic?: Pick<SubmissionResult, "status" | "score" | "items"> &
    Partial<Rescored & Pick<SubmissionResult, "review">>;
  /** Each list has decisions of several markers that contradict each other. None counts, and the score is held. */
  disputes?: Decision[][];
  /** Where there are several attempts: the number of this one, all of them in short, and the others in full. */
  attempt?: number;
  attempts?: AttemptResult[];
  otherAttempts?: SubmissionResult[];
  /** `left` is absent where the members of a team have different numbers left. */
  slipDays?: { spent: number; left?: number };
  /** All who get this result are excused, so it goes into no gradebook or total. */
  excused?: boolean;
  late?: { penalty: number; reason: string };
  /** The score less any late penalty: what goes in a gradebook. */
  finalScore: number | null;
}

export interface IgnoredEntry {
  path: string;
  reason: string;
}

/** Tests that were made from the solution, and that most otherwise correct students fail. */
export interface Question {
  tests: string[];
  /** All who fail one of them. Their scores are held until the tests are kept, dropped or credited. */
  students: string[];
  /** How many fail no test at all, and how many none but these. */
  agreeing: number;
  disagreeing: number;
}

export interface Results {
  format: 1;
  /** The version of gridgrade that wrote it. */
  version: string;
  /** The command that wrote it. */
  command: "grade" | "check";
  assignment: string;
  /** Changes with the cases, the checks and their points. */
  rubricId: string;
  title: string;
  seed: number;
  sandbox: SandboxKind;
  platform: Platform;
  /** The command that repeats a case, less the submission's path and the case's id. */
  replayCommand: string;
  /** Present for a student pack, whose score is an estimate. */
  estimate?: { checksLeftOut: number };
  /** The items that a person marks, which `check` leaves out of the score and of the maximum. */
  leftToMark?: Pick<ItemResult, "id" | "title" | "maxScore">[];
  /** Written by `grade`. */
  scoring?: Scoring;
  /** Written by `grade`: which tests are broken and what is not forgiven, in sentences for the instructor. */
  proof?: string[];
  /** Written by `grade`: the tests that were made from the solution. */
  made?: string[];
  question?: Question;
  /** The tests that were dropped or credited for the whole class. */
  rulings?: Ruling[];
  /** What these results took from the journals, so that a loss there is noticed: entries' ids, the tests ruled on, and whose they were. */
  journal?: { entries: string[]; tests: string[]; markers?: { marker: string; entries: string[] }[] };
  /** Written by `grade`, the most alike first. */
  similar?: SimilarPair[];
  latePolicy?: LatePolicy;
  /** Earlier releases left it out, and graded only the latest. */
  attemptRule?: "best" | "latest";
  /** From `canvas pull`: the assignment's address, its due date for the class, who is excused, and who has points there for no submission. */
  canvas?: { address: string; due?: string; excused: string[]; scored: string[] };
  /** Written by `term`, and kept by `grade`. */
  allowances?: Allowance[];
  markers?: MarkerMean[];
  /** For the instructor's eyes, but for the answers to a student's own regrade requests. */
  followUps?: FollowUp[];
  submissions: SubmissionResult[];
  /** Entries of the download that belong to no submission. */
  ignored: IgnoredEntry[];
}

/** What results.json must have, whichever release wrote it. */
export type StoredResults = Omit<Results, "command" | "rubricId"> & Partial<Results>;

export interface LatePolicy {
  /** ISO 8601. */
  due?: string;
  /** An IANA name. Days are calendar days there, and times without an offset are read in it. */
  zone?: string;
  /** Percent of the maximum score, for each day begun. */
  percentPerDay: number;
  maxPercent: number;
  graceMinutes: number;
  /** A later due date, by student id or email. */
  extensions: Record<string, string>;
}
