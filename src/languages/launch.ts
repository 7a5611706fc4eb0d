import type { Problem } from "../model/transcript.js";
import type { Files } from "../sandbox/mirror.js";
import type { Toolchain } from "../sandbox/toolchain.js";

/** What is known of a crash. */
export interface Crash {
  stderr: string;
  signal?: string;
  /** Code addresses, innermost first, from a C or C++ program. */
  addresses: string[];
  ranOutOfStack: boolean;
  /** Where the submission's folder lay in that run. */
  home: string;
}

/** A compiler's warning, in plain words. */
export interface Warning extends Required<Pick<Problem, "message" | "file" | "line">> {
  /** Code that gets this warning is hardly ever right. */
  isGrave: boolean;
}

/** The folders of one run. */
export interface Place {
  /** The submission's folder. */
  home: string;
  /** It holds what was built, and cannot be changed. */
  built: string;
  temp: string;
}

/** A supervisor: a process that stays in the sandbox, and starts one run for each order. */
export interface Server {
  command(place: Place): string[];
  /** What it must be told of the program, if not its command. */
  order?(place: Place): string[];
  /** It does not fork, so a run only imitates a new process. */
  reusesRuntime?: boolean;
  /** It cannot word a crash as the runtime would. */
  repeatsCrashes?: boolean;
}

/** How to run one built submission. */
export interface Launch {
  toolchain: Toolchain;
  /** The program's own arguments may follow. */
  command(place: Place): string[];
  /** The language's own supervisor, if that can run this program. Otherwise a general one starts `command`. */
  server?: Server;
  /** Each run gets a sandbox of its own, and no supervisor. */
  runsAlone?: boolean;
  /** It only sifts edits, and what it finds is built again to be graded. So its results need no confirming. */
  isTrial?: boolean;
  /** A trial whose errors are read, so that its first crashes must be worded as a new process would. */
  wordsCrashes?: boolean;
  /** False if nothing of ours runs inside the program, so that it sends no signals. */
  hasLauncher?: boolean;
  /** The submission's folder, as the program is to find it. */
  files: Files;
  /** What the build has made. The hidden tests' builds must stay out of sight, so only this is shown to a run. */
  built?: Files;
  /** What else it must be able to read, such as libraries. */
  readable: string[];
  env?: Record<string, string>;
  /** It sleeps, and what it prints cannot depend on that. Its launcher may then report each sleep and go on at once. */
  skipsSleeps?: boolean;
  /** False if it seems to read in a way that the launcher cannot see. */
  paced: boolean;
  /** It signals its own reads, as a runner of unit tests does, so the launcher leaves standard input alone. */
  pacesItself?: boolean;
  /** Whether the launcher can also hand it one word at a time. Otherwise it gets lines. */
  pacesWords?: boolean;
  /** What the language's runtime itself needs, on top of the assignment's limits. */
  overhead?: { cpuSeconds: number; memoryMb: number };
  /** Its time limits start again with each line that is typed. */
  timesEachTurn?: boolean;
  /** The size of its stack, if not the usual one. */
  stackMb?: number;
  /** Its launcher is part of the program, so a failure to start is the program's. */
  native?: boolean;
  /** What had to be done to build it, for the report. */
  notes?: string[];
  /** It maps far more memory than it uses, so only what it really uses can be limited. */
  mapsAllMemory?: boolean;
  /** What the compiler finds suspect in the student's own source. */
  warnings?(): Promise<Warning[]>;
  /** Throws MissingLibrary where that is the cause. */
  explain(crash: Crash): Promise<Problem>;
}

/** The student's source does not build. The message is the compiler's own. */
export class BuildFailure extends Error {
  constructor(
    message: string,
    readonly problem: Problem,
  ) {
    super(message);
  }
}
