import type { Node } from "web-tree-sitter";
import type { LanguageId } from "../model/language.js";
import type { Limits } from "../model/limits.js";
import type { Outline, Project, Repair, Source } from "../model/project.js";
import type { UnitTestFile } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";
import type { Host } from "../sandbox/host.js";
import type { Machine } from "../sandbox/machine.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import type { Workspace } from "../sandbox/workspace.js";
import type { Adaptation } from "./adaptation.js";
import type { CallSupport } from "./calls.js";
import type { Launch } from "./launch.js";
import type { Missing } from "./missing.js";
import type { Naming } from "./naming.js";
import type { Notebooks } from "./notebooks.js";
import type { SuiteSupport } from "./suites.js";
import type { Trials } from "./trials.js";
import type { Typos } from "./typos.js";

/** One source file's need of another. */
export interface Use {
  source: Source;
  /** It is imported or included by name, and not only needed for something that it defines. */
  imported: boolean;
  /** It is loaded whenever the file that uses it is. */
  eager: boolean;
  /** The file name that it is looked for under, if that is not the one that it has. */
  fileName?: string;
  /** A change to the file that uses it, without which it would not be found here. */
  repair?: Repair;
}

/**
 * Why a program that has been built once is built again. A `trial` is an edited copy, of which only pass or fail
 * matters, so it need not say well why it does not build. A `repair` is one that must give its first error, and quickly.
 * A `sanitized` one stops at its first misuse of memory.
 */
export type Purpose = "trial" | "repair" | "sanitized";

export interface BuildRequest {
  project: Project;
  workspace: Workspace;
  flags: string[];
  limits: Limits;
  /** Absent for the program that is graded. */
  purpose?: Purpose;
  /** The instructor's libraries for this language, at paths that a confined program can be given. */
  libraries: string[];
}

/** Builds submissions with one toolchain, and keeps what they can share for as long as the batch lasts. */
export interface Builder {
  build(request: BuildRequest): Promise<Launch>;
  /** Does what the first build would have to do, whatever its program. */
  prepare?(): Promise<unknown>;
  close?(): Promise<void>;
}

/** How a language writes the things that we put into a source. */
export interface Idioms {
  /** What ends a statement, and what must stand in the place of one that is taken out. */
  terminator: string;
  filler: string;
  elseIf: string;
  not: string;
  or: string;
  /** Whether // divides, and does not start a comment. */
  hasFloorDivision?: boolean;
  /** The functions that cut off a fraction and that read a number. Absent where variables have types. */
  conversions?: [whole: string, number: string];
  /** What reading a character gives once the input has ended. */
  endOfInput?: string;
  /** The method that compares strings, where == asks whether they are one object. */
  equals?: string;
  /** The function that prints. */
  print: string;
}

export const idiomsOfC: Idioms = {
  terminator: ";",
  filler: "",
  elseIf: "else if",
  not: "!",
  or: "||",
  print: "printf",
};

/** The least that it takes to grade programs in a language. */
export interface BareLanguage {
  name: string;
  /** Languages of one family can be mixed in one program. It is named after the one that the others extend. */
  family: string;
  /** The files of the folder that a source needs. `known` are those that its program is known to hold so far. */
  uses(source: Source, folder: Source[], known: Source[]): Use[];
  /** The toolchains on this machine, the preferred first. Each is looked at only when asked for. */
  find(host: Host): AsyncIterable<Toolchain>;
  builder(toolchain: Toolchain, machine: Machine): Builder;
  /** What to install, as the end of a sentence. */
  install: string;
}

/** Everything that gridgrade knows of a language that it ships with. */
export interface Language extends BareLanguage {
  /** In lower case, without the dot. */
  extensions: string[];
  /** Those of files that are only ever included by others. */
  headerExtensions?: string[];
  /** The programs that a script without an extension may name in its #! line. */
  interpreters?: string[];
  /** The language of the files that its usual compiler leaves beside the sources. */
  compilesTo?: LanguageId;
  /** Its grammar is the package tree-sitter-<grammar>. */
  grammar: string;
  outline(root: Node, stem: string): Outline;
  missing: Missing;
  naming: Naming;
  idioms: Idioms;
  /** Several functions can share a name. */
  hasOverloads?: boolean;
  /** It prints a set in no fixed order. */
  printsSets?: boolean;
  /** Its IDEs start a program in a build folder, one step below the sources. */
  startsInBuildFolder?: boolean;
  trials: Trials;
  typos: Typos;
  calls: CallSupport;
  /** Absent for a language whose frameworks can be run only by a command. */
  suites?: SuiteSupport;
  /** The test methods that are written in a file, which is what `unitTests` in assignment.yaml means. */
  unitTestsIn?(root: Node): UnitTestFile;
  /** A test's name among those of all files. By default, its own after that of its file. */
  idOfTest?(name: string): string;
  /** The compiler's flags for fast code. */
  optimising?: string[];
  /** The folder of its own that a driver was written for, where paths in its imports do not say. */
  driverFolder?(driver: Source): string;
  /** They fit a student's folder to a driver, in this order. */
  adaptations?: Adaptation[];
  notebooks?: Notebooks;
  debianPackages: string[];
  /** A program for `doctor` that reads a number and prints it doubled. */
  sample: SourceFile;
}
