import type { Evidence } from "../../../3-observe/evidence.js";
import type { symptomIds } from "../../../model/general-findings.js";
import type { Mended } from "../mending.js";
import type { Output } from "../outputs.js";

/** An output whose faults of form have been put right. */
export interface Failure extends Output {
  form?: Mended;
  /** Whether `expected` is the one right text, and the run ended as it should. */
  isComparable: boolean;
}

/** What a program's source has. Where there is no syntax tree to tell, none of these holds. */
export interface Traits {
  hasLoop: boolean;
  hasBranch: boolean;
  hasFunction: boolean;
  hasRawCharacters: boolean;
}

/** Something that a failed run shows on its face, in any assignment. The test is lost all the same. */
export interface Symptom {
  id: (typeof symptomIds)[number];
  title: string;
  /** True of all the tests that show it. `where` is such as "in 3 tests". It must quote nothing, since those may be hidden. */
  message(where: string, shownBy: Failure[]): string;
  /** Each sentence stands beside the condition under which it is given. */
  advice?(program: Traits, shownBy: Failure[]): [applies: boolean, words: string][];
  /** `all` is every test of the same program, passed or failed. */
  shows(failure: Failure, all: Failure[], evidence: Evidence): boolean | Promise<boolean>;
  /** Whether the tests that show it are more than chance. By default one is enough. */
  isBorneOut?(shownBy: Failure[], all: Failure[]): boolean;
}

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** Whether one output is the start of a longer one, and breaks off between two values or words. */
export function isStartOf(start: string, whole: string): boolean {
  const [own, all] = [wordsOf(start), wordsOf(whole)];
  return own.length > 0 && own.length < all.length && own.every((word, at) => word === all[at]);
}
