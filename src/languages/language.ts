import type { Node } from "web-tree-sitter";
import type { Limits } from "../model/limits.js";
import type { Outline, Project, Repair, Source } from "../model/project.js";
import type { UnitTestFile } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";
import type { Host } from "../sandbox/host.js";
import type { Machine } from "../sandbox/machine.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import type { Workspace } from "../sandbox/workspace.js";
import type { Launch } from "./launch.js";
import type { Naming } from "./naming.js";
import type { Piece } from "./test-pieces.js";
import type { Trials } from "./trials.js";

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
 * matters, so it need not say well why it does not build. A `sanitized` one stops at its first misuse of memory.
 */
export type Purpose = "trial" | "sanitized";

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
  close?(): Promise<void>;
}

/** Everything that gridgrade knows of one language. */
export interface Language {
  name: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** Those of files that are only ever included by others. */
  headerExtensions?: string[];
  /** The programs that a script without an extension may name in its #! line. */
  interpreters?: string[];
  /** Languages of one family can be mixed in one program. */
  family: string;
  /** Its grammar is the package tree-sitter-<grammar>. */
  grammar: string;
  outline(root: Node, stem: string): Outline;
  /** The files of the folder that a source needs. `known` are those that its program is known to hold so far. */
  uses(source: Source, folder: Source[], known: Source[]): Use[];
  naming: Naming;
  trials: Trials;
  /** The tests of a file of unit tests. Absent for a language whose frameworks cannot be run. */
  unitTestsIn?(root: Node): UnitTestFile;
  /** The pieces of such a file that can be cut out of it. */
  piecesOf?(root: Node): Piece[];

  /** The toolchains on this machine, the preferred first. Each is looked at only when asked for. */
  find(host: Host): AsyncIterable<Toolchain>;
  builder(toolchain: Toolchain, machine: Machine): Builder;
  /** What to install, as the end of a sentence. */
  install: string;
  debianPackages: string[];
  /** A program for `doctor` that reads a number and prints it doubled. */
  sample: SourceFile;
}
