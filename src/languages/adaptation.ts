import type { Repair, Source } from "../model/project.js";
import type { Start, Starts } from "../model/start.js";
import type { RawFile } from "../model/submission.js";

/** A driver or a file of unit tests, in a student's folder. */
export interface Pairing {
  start: Start;
  assignment: Starts;
  driver: Source;
  /** The driver and the provided code. */
  given: Source[];
  /** The student's sources in the driver's language. */
  own: Source[];
  /** Those of them that the driver is seen to use. */
  used: Source[];
  /** The sources of a suite that run with its file of tests. */
  helpers: Source[];
  /** Whether a driver or a case of the assignment asks for a source by its name. */
  isAskedFor(source: Source): boolean;
}

/** A change to the driver, to a helper or to one of the student's sources. */
export interface SourceChange {
  source: Source;
  path?: string;
  repairs?: Repair[];
  isLeftOut?: boolean;
}

export interface Adapted {
  changes?: SourceChange[];
  /** Further files for the driver's folder. */
  files?: RawFile[];
  /** What the student's report says of it. */
  notes?: string[];
  /** The unit tests that count if they pass alone, where they fail after others. */
  independentTests?: string[];
}

/** Lets a driver test right code that was handed in another way than it foresees. It must never mend wrong code. */
export type Adaptation = (pairing: Pairing) => Promise<Adapted>;
