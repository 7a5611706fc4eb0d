import { join } from "node:path";
import { BuildFailure, type Launch } from "../../languages/launch.js";
import { GraderFault } from "../../model/errors.js";
import type { Problem } from "../../model/transcript.js";
import { ourToolsError } from "../../sandbox/sandbox.js";
import type { Run } from "../runnable.js";
import { type CutOff, cutOffs } from "./cut-offs.js";
import type { Recording } from "./recording.js";
import type { Session } from "./session.js";

type Outcome = Pick<Run, "ending" | "problem" | "waste">;

const outOfMemory = /\bMemoryError\b|OutOfMemoryError|std::bad_alloc|out of memory|allocation failed/i;
const fileTooLarge = /File too large|EFBIG/;

function outcomeOf({ ending, message, waste, isOurFault }: CutOff, place?: Problem): Outcome {
  if (isOurFault) throw new GraderFault(message);
  return { ending, ...(message && { problem: { ...place, message } }), ...(waste && { waste }) };
}

/** Says how a finished run ended. A launcher that never started is our failure, and is thrown as one. */
export async function endingOf(recording: Recording, session: Session, launch: Launch, home: string): Promise<Outcome> {
  const { cutOff, signals, fatalSignal, stderr } = recording;
  const started = session.greeting !== undefined;
  const [, cause, ...addresses] = (signals.get("S") ?? "").split(" ");
  const crash = { stderr, signal: fatalSignal, addresses, ranOutOfStack: cause === "stack", home };
  if (session.doesNotBuild) throw new BuildFailure(stderr.replaceAll(join(home, "/"), ""), await launch.explain(crash));
  if (cutOff) return outcomeOf(cutOff);
  if (!started && !(launch.native && !ourToolsError.test(stderr))) {
    // A C program can print before its launcher starts, and what it prints may come from a hidden case.
    const why = launch.native ? "its sandbox failed" : stderr.trim().split("\n")[0] || "no reason was given";
    throw new GraderFault(`the program could not be started: ${why}`);
  }
  if (fatalSignal === "SIGXCPU") return outcomeOf(cutOffs.keptRunning);
  if (started && !signals.has("X") && !fatalSignal) return { ending: "exited" };

  if (fatalSignal === "SIGXFSZ" || fileTooLarge.test(stderr)) return outcomeOf(cutOffs.wroteTooMuch);
  const problem = await launch.explain(crash);
  if (!started || cause === "memory" || outOfMemory.test(stderr)) return outcomeOf(cutOffs.usedTooMuchMemory, problem);
  // Filling a large stack takes as long as filling the memory.
  const filledStack = crash.ranOutOfStack || stderr.includes("StackOverflowError");
  return { ending: "crashed", problem, ...(filledStack && { waste: cutOffs.usedTooMuchMemory.waste }) };
}
