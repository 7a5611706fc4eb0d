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
export interface Warning extends Required<Problem> {
  /** Code that gets this warning is hardly ever right. */
  isGrave: boolean;
}

/** How to run one built submission. */
export interface Launch {
  toolchain: Toolchain;
  /** `home` is where the submission's folder lies for this run. The program's own arguments may follow. */
  command(home: string, warm: boolean, temp?: string): string[];
  /** All that a warm runner needs to know of this program. One that takes orders serves every part of a submission. */
  order?(home: string): string;
  /** The submission's folder, as the program is to find it. */
  files: Files;
  /** What else it must be able to read: what was built, and libraries. */
  readable: string[];
  env?: Record<string, string>;
  /** Whether a warm runner can imitate this program. */
  canRunWarm: boolean;
  /** Its warm runner cannot tell a crash as the runtime would, so one on a fixed input is repeated in a fresh process. */
  repeatsCrashes?: boolean;
  /** It sleeps, and what it prints cannot depend on that. Its launcher may then report each sleep and go on at once. */
  skipsSleeps?: boolean;
  /** False if it seems to read in a way that the launcher cannot see. */
  paced: boolean;
  /** Whether the launcher can also hand it one word at a time. */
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
