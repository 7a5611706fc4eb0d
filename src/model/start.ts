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
  /** Present if that file is part of a suite, in whose folder it has its place. */
  suite?: SuiteFolder;
  /** Present if its cases call the student's functions, with no driver of the instructor's. */
  calls?: Surface;
  /** The provided files that it does not get, since only hidden tests use them. */
  withheld?: string[];
  /** One of a driver's cases, which shows what the driver counts on. */
  sample?: { input: string[]; expected?: string };
}

/** `command` stands for any framework that is run by a command, and writes JUnit XML or TAP. */
export const frameworkIds = [
  ...(["unittest", "pytest", "junit4", "junit5", "jest", "vitest", "node-test"] as const),
  ...(["catch2", "googletest", "doctest", "command"] as const),
] as const;
export type Framework = (typeof frameworkIds)[number];

/** A test suite's folder, as the tests of one of its files get it. */
export interface SuiteFolder {
  files: RawFile[];
  /** Its files of tests. Each is built alone, with those that it uses. */
  testFiles: string[];
  /** Where it looks for the files that students write. */
  expects: string[];
  /** The file into which its command writes the results, if it does not print them. */
  report?: string;
}

export interface UnitTestFile {
  framework: Framework;
  tests: UnitTest[];
}

export interface Span {
  start: number;
  end: number;
}

export interface UnitTest {
  /** As the framework's runner names it. `Class.method#2` is one parameter, and `Class.method` is all of them. */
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
