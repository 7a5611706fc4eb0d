import type { Evaluation, Search } from "./evaluation.js";
import type { SandboxKind } from "./results.js";
import type { Problem } from "./transcript.js";

/** What became of one program, before any points: what the cache keeps and a worker sends back. */
export type Assessment =
  | { status: "graded"; sandbox: SandboxKind; evaluation: Evaluation }
  | { status: "build-failed"; sandbox: SandboxKind; reason: string; problem: Problem; search?: Search }
  | { status: "not-graded"; reason: string; graderFault?: boolean; missingLibrary?: string };
