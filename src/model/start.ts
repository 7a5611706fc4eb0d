import type { Surface } from "./calls.js";
import type { RawFile } from "./submission.js";

/** What some cases start in place of the student's one program. */
export interface Start {
  /** Equal for the cases that can share one build. */
  id: string;
  /** One of the student's programs, by its file's name without the extension. */
  program?: string;
  /** The instructor's program or test file, in one language or in several. */
  drivers?: RawFile[];
  /** Present if the driver is a file of unit tests. */
  unitTests?: UnitTestFile;
  /** Present if its cases call the student's functions, with no driver of the instructor's. */
  calls?: Surface;
  /** The provided files that it does not get, since only hidden tests use them. */
  withheld?: string[];
  /** One of a driver's cases, which shows what the driver counts on. */
  sample?: { input: string[]; expected?: string };
}

export const frameworkIds = ["unittest", "pytest", "junit4", "junit5"] as const;
export type Framework = (typeof frameworkIds)[number];

export interface UnitTestFile {
  framework: Framework;
  tests: UnitTest[];
}

/** One test method, with however many parameters it is run. */
export interface UnitTest {
  /** As the framework's runner names it: its class, if it has one, a dot, and its own name. */
  name: string;
  title: string;
  /** Where it stands in its file's text. A test that is inherited stands in its base class. */
  start: number;
  end: number;
  /** Whether its file has it skipped, for everybody or on some machines, whatever the student's code is. */
  skipped?: "always" | "on-some-machines";
  /** A mark for another grader, such as Gradescope's `@visibility("hidden")`, keeps it or its message from students. */
  isMarkedHidden?: boolean;
}

/** A file of the instructor's that every program is built and run with. */
export interface ProvidedFile extends RawFile {
  /** It lies among the cases' data, and so may be no part of any program. It never starts one, or replaces its entry. */
  isData?: boolean;
}

/** What of an assignment bears on making programs out of a submission. */
export interface Starts {
  /** Present if some case starts something else than the student's one program. `undefined` stands for that one. */
  starts?: (Start | undefined)[];
  provided?: ProvidedFile[];
  /** The solution's sources, which show what drivers count on. */
  solutionTexts?: string[];
}
