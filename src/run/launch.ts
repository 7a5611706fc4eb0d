import type { Problem } from "../model/transcript.js";
import type { Toolchain } from "./machine.js";

/** What is known of a crash. */
export interface Crash {
  stderr: string;
  signal?: string;
  /** Code addresses, innermost first, from a C or C++ program. */
  addresses: string[];
}

/** How to run one built submission. */
export interface Launch {
  toolchain: Toolchain;
  /** The folder with what was built. */
  code: string;
  command: string[];
  /** Absent where a warm runner could not imitate this program. */
  warmCommand?: string[];
  env?: Record<string, string>;
  /** False where the program reads its input in a way that the launcher cannot see. */
  paced: boolean;
  /** What the language's runtime itself needs, on top of the assignment's limits. */
  overhead?: { cpuSeconds: number; memoryMb: number };
  /** Its launcher is part of the program, so a failure to start is the program's. */
  native?: boolean;
  /** Put in the working directory for every run, unless the case has a file of the same name. */
  files: Record<string, string | Uint8Array>;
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
