import type { Evaluation } from "../model/evaluation.js";
import type { SandboxKind } from "../model/results.js";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";

/** What became of one program, before any points: what the cache keeps and a worker sends back. */
export type Assessment =
  | { status: "graded"; sandbox: SandboxKind; evaluation: Evaluation }
  | { status: "build-failed"; sandbox: SandboxKind; reason: string; problem: Problem }
  | { status: "not-graded"; reason: string; graderFault?: boolean };

/** This machine, or a queue of workers. */
export interface Assessor {
  assess(project: Project, lanes: number): Promise<Assessment>;
  /** What besides the program and the assignment decides the assessment, such as the toolchain. */
  conditions(project: Project): Promise<string>;
  close(): Promise<void>;
}
