import type { Arbitrary } from "fast-check";
import type { Answer, Answers, Matcher } from "./answers.js";
import type { Case, NamedCase } from "./case.js";
import type { Commands } from "./language.js";
import type { Limits } from "./limits.js";
import type { Proof } from "./proof.js";
import type { Starts } from "./start.js";
import type { Program, Terminal, Transcript } from "./transcript.js";

/** The console and working directory of a reference solution. */
export interface Io {
  /** Prints the text with no line ending. */
  write(text: string): void;
  /** Prints a line. */
  print(line?: string): void;
  /** Ends the program quietly when no input is left. */
  readLine(): Promise<string>;
  readFile(name: string): string;
}

/** A case that was found by playing, with what the program did in it. */
export interface Sighting {
  kase: Case;
  transcript: Transcript;
  /** The prompt at which the steering lost its way, if it did so here. */
  unanswered?: string;
}

/** A kind of case. Fixed cases join a group through the assignment's `groupOf`. */
export interface Group<Dialect = undefined> {
  /** Random cases of a size from 1 (tiny) to 10. Several arbitraries are drawn from in turn, so that none is missed. */
  random?(size: number): Arbitrary<Case> | Arbitrary<Case>[];
  /** How many to draw: by default one of each arbitrary in a list, or 10. */
  count?: number;
  /** For a program that is itself random: steers it, and yields the cases as they come up. It may be left early. */
  explore?(program: Program, dialect: Dialect): AsyncIterable<Sighting>;
}

/** One way of seeing whether a behaviour works: one answer, compared over a group of cases. */
export interface Look {
  group: string;
  /** A key of what `read` returns, or `ending` for how the run ended. */
  answer: string;
  /** Another answer that reports show in its place, where this one is only a verdict. */
  shown?: string;
  /** Only the fixed case of this name. */
  case?: string;
  where?(kase: Case): boolean;
  /** Checks that must pass for this look to count. */
  needs?: string[];
  /** Checks that must not pass: this look is the way round a broken feature. */
  unless?: string[];
  /** Replaces comparison by equality. */
  same?(actual: Answer, expected: Answer): boolean;
  /** Spaces and line endings count in this answer, so reports make them visible. */
  exact?: boolean;
  /** What is expected is not the one right answer, so reports mark no differences from it. */
  loose?: boolean;
}

/** Something in a program's source, optionally within one function and those that it calls. */
export type Construct = ({ function: string } | { call: string } | { uses: "loops" | "recursion" }) & {
  within?: string;
};

export type SourceRule =
  | { bannedImports: string[] }
  | { defines: string[] }
  | { style: "indentation" | "naming" | "comments" }
  | { requires: Construct }
  | { forbids: Construct };

/** Replacements for some named steps of the reference, given the steps so far. */
export type StepChange<Steps> = (steps: Steps) => Partial<Steps>;

/** One behaviour. It passes when at least one of its looks counts, and every case of those that count passes. */
export interface Check<Steps = unknown> {
  id: string;
  /** What the student reads, as a statement about a right program. */
  title: string;
  /** Its share of the item's points, 1 by default. With 0, it only gives its finding, as a remark. */
  weight?: number;
  looks?: Look[];
  source?: SourceRule;
  /** One passing look is enough. */
  any?: boolean;
  /** Skipped unless one of these checks passes. */
  needsAny?: string[];
  /** Names this check's failure. `specimen` gives `verify` a program that has it. */
  finding?: { id: string; title?: string; message: string; cost?: number; specimen?: StepChange<Steps> };
}

export interface Item<Steps = unknown> {
  id: string;
  title: string;
  points: number;
  checks: Check<Steps>[];
  /** A person marks it, so its `checks` are empty. */
  manual?: boolean;
  /** It earns nothing unless every check passes. */
  allOrNothing?: boolean;
}

/** One form that a mistake takes. */
export interface Variant<Steps = unknown> {
  steps?: StepChange<Steps>;
  /** Changes the expected answers, or returns `anything` where they cannot be told. */
  answers?(expected: Answers, kase: Case): Answers | Matcher;
}

/** A case with what a student's program answered. */
export interface Answered {
  kase: Case;
  answers: Answers;
}

export interface Mistake<Steps = unknown> {
  id: string;
  /** Its heading in a report; by default its id in words. */
  title?: string;
  /** The item that it is charged to. */
  item: string;
  /** Without a cost it is named, and the checks that it fails are lost as usual. */
  cost?: number;
  /** One or two sentences that a beginner can act on. */
  message: string;
  /** Its forms, or a function that fits them to what a program answered. */
  variants: Variant<Steps>[] | ((seen: Answered[]) => Variant<Steps>[]);
  /** Programs for `verify`, where the variants are not programs themselves. */
  specimens?: StepChange<Steps>[];
  /** A program may have it in some cases and be right in the others. */
  sometimes?: boolean;
  /** At most one mistake of a family is named. */
  family?: string;
  /** Named only if one of these checks passes, so that a feature never attempted gets no finding. */
  needsAny?: string[];
}

export interface Assignment<Steps = unknown, Dialect = undefined> {
  /** The version of this API that the assignment is written for. */
  format?: 1;
  id: string;
  title: string;
  /** The handout's language. Another one gets the finding `other-language`, at no cost. */
  language?: string;
  /** The languages accepted; all by default. */
  languages?: string[];
  /** The program's file name in the handout, without its extension. */
  programName?: string;
  limits?: Partial<Limits>;
  compilerFlags?: Partial<Record<string, string[]>>;

  /** The named steps of the reference, which mistakes replace. */
  steps: Steps;
  reference(io: Io, steps: Steps, given?: string): Promise<void>;

  groups: Record<string, Group<Dialect>>;
  /** The group of a fixed case; by default the first. */
  groupOf?(kase: Case): string;
  /**
   * Gives a case other data, such as other letters, without changing what it tests. With it, the random cases are alike
   * at every seed but for that, so that no score depends on the seed.
   */
  vary?(kase: Case): Arbitrary<Case>;
  /** Smaller cases like this one, the boldest cut first. Reports show the smallest that fails in the same way. */
  shrink?(kase: Case): Case[];
  /** Finds out, in a few runs, how this program likes to be spoken to. */
  probe?(program: Program): Promise<Dialect>;
  /** Plays a case as a dialog. Without it, the input is typed as it stands and followed by end of file. */
  play?(terminal: Terminal, kase: Case, dialect: Dialect): Promise<void>;
  /** Without `play`: pauses and yes-or-no questions that the input does not foresee are answered, at no cost. */
  answersAsides?: boolean;
  /** Turns a transcript into answers, leaving out the prompts. Reports show the keys as headings. */
  read(transcript: Transcript, kase: Case, dialect: Dialect): Answers;
  /** For an answer that is read out of a longer text: the answer that holds the text, for reports to quote. */
  quotes?: Record<string, string>;
  /** Widens the reference's answers where several are right. */
  allow?(expected: Answers, kase: Case): Answers;

  rubric: Item<Steps>[];
  mistakes?: Mistake<Steps>[];
  /** What the general findings cost, such as `one-slip`. One that is not here costs the tests that it fails. */
  costs?: Record<string, number>;
}

/** An assignment whose steps and dialect the engine hands back without looking inside. */
export type AnyAssignment = Assignment<object, unknown>;

/** What is asked of a program and how it is judged: an assignment, less its reference. */
export interface Specification extends Omit<AnyAssignment, "steps" | "reference" | "read">, Starts {
  commands?: Commands[];
  read(transcript: Transcript, kase: NamedCase, dialect: unknown): Answers;
  /** Whether it matters in a case where among its output a program waits for input. By default it does. */
  readsTurns?(kase: NamedCase): boolean;
}

/** The part of an assignment that turns an evaluation into points. */
export interface Rubric extends Pick<AnyAssignment, "rubric" | "mistakes" | "costs"> {
  /** Students are shown the edit behind a hint. */
  showsFixes?: boolean;
}

/** A solution in code, whose named steps mistakes replace. */
export type Reference = Pick<AnyAssignment, "steps" | "reference">;

/** All that observing and explaining need of an assignment. */
export interface Suite {
  assignment: Specification;
  fixedCases: NamedCase[];
  /** Absent where each case has its expected output stored with it. */
  reference?: Reference;
  /** The findings that would reward a program which skips the task, and so excuse nothing here. */
  unforgiven?: string[];
  /** Present once it has been tried on its solution and its decoys. */
  proof?: Proof;
}

/** The item of a mistake that has none of its own, and is charged wherever it first shows. */
export const firstItemThatShowsIt = "";
