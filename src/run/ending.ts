import { join } from "node:path";
import { BuildFailure, type Launch } from "../languages/launch.js";
import { GraderFault } from "../model/errors.js";
import { ourToolsError } from "../sandbox/sandbox.js";
import type { Outcome, RunResult } from "./invocation.js";
import type { Recording } from "./recording.js";

const outOfMemory = /\bMemoryError\b|OutOfMemoryError|std::bad_alloc|out of memory|allocation (of \d+ bytes )?failed/i;
const fileTooLarge = /File too large|EFBIG/;

/** Says how a finished run ended. A launcher that never started is our failure, and is thrown as one. */
export async function endingOf(
  recording: Recording,
  launch: Launch,
  home: string,
): Promise<Outcome & Pick<RunResult, "problem" | "keptPrinting">> {
  const { cutOff, signals, fatalSignal, exitStatus, stderr } = recording;
  const { hasLauncher = true, native } = launch;
  const started = hasLauncher ? recording.greeting !== undefined : !(exitStatus && ourToolsError.test(stderr));
  const [, cause, ...addresses] = (signals.get("S") ?? "").split(" ");
  const crash = { stderr, signal: fatalSignal, addresses, ranOutOfStack: cause === "stack", home };
  if (recording.doesNotBuild)
    throw new BuildFailure(stderr.replaceAll(join(home, "/"), ""), await launch.explain(crash));
  if (cutOff === "starved") throw new GraderFault("the machine was too busy to finish a run");
  if (cutOff) return cutOff;
  if (!started && !(native && !ourToolsError.test(stderr))) {
    // A C program can print before its launcher starts, and what it prints may come from a hidden case.
    const why = native || !hasLauncher ? "its sandbox failed" : stderr.trim().split("\n")[0] || "no reason was given";
    throw new GraderFault(`the program could not be started: ${why}`);
  }
  if (fatalSignal === "SIGXCPU") return { ending: "timed-out", limit: "cpu" };
  // With no launcher to report an uncaught error, the exit status is the only sign of one, and that costs nothing.
  const hasCrashed = !started || signals.has("X") || fatalSignal !== undefined;
  if (!hasCrashed && (hasLauncher || !exitStatus)) return { ending: "exited" };

  if (fatalSignal === "SIGXFSZ" || fileTooLarge.test(stderr)) return { ending: "output-limit", limit: "files" };
  const problem = await launch.explain(crash);
  if (!started || cause === "memory" || outOfMemory.test(stderr))
    return { ending: "memory-limit", limit: "memory", problem };
  if (!hasCrashed) return { ending: "exited", problem };
  const filledStack = crash.ranOutOfStack || stderr.includes("StackOverflowError");
  return { ending: "crashed", problem, ...(filledStack && { limit: "stack" }) };
}
