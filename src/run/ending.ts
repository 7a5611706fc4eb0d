import { GraderFault } from "../model/errors.js";
import type { Transcript } from "../model/transcript.js";
import { BuildFailure, type Launch } from "./launch.js";
import type { Recording } from "./recording.js";

const outOfMemory = /\bMemoryError\b|OutOfMemoryError|std::bad_alloc|out of memory|allocation failed/i;
const fileTooLarge = /File too large|EFBIG/;
const ourOwnTools = /^(bwrap|setpriv|prlimit): /;

/** Says how a finished run ended. A launcher that never started is our failure, and is thrown as one. */
export async function endingOf(
  recording: Recording,
  launch: Launch,
  started: boolean,
): Promise<Pick<Transcript, "ending" | "problem">> {
  const { cutOff, signals, fatalSignal, stderr } = recording;
  if (!started && !(launch.native && !ourOwnTools.test(stderr))) {
    throw new GraderFault(`the program could not be started: ${stderr.trim().split("\n")[0] || "no reason was given"}`);
  }
  const [, memoryRanOut, ...addresses] = (signals.get("S") ?? "").split(" ");
  const crash = { stderr, signal: fatalSignal, addresses };
  if (signals.has("B"))
    throw new BuildFailure(stderr.replaceAll(/[^\s"]*[/\\]code[/\\]/g, ""), await launch.explain(crash));
  if (cutOff) return { ending: cutOff.ending, ...(cutOff.message && { problem: { message: cutOff.message } }) };
  if (fatalSignal === "SIGXCPU") {
    return { ending: "timed-out", problem: { message: "It kept running and had to be stopped." } };
  }
  if (started && !signals.has("X") && !fatalSignal) return { ending: "exited" };

  if (fatalSignal === "SIGXFSZ" || fileTooLarge.test(stderr)) {
    return { ending: "output-limit", problem: { message: "It wrote far too much to a file and had to be stopped." } };
  }
  const problem = await launch.explain(crash);
  if (!started || memoryRanOut === "1" || outOfMemory.test(stderr)) {
    const message = "It used too much memory. Look for a list or array that grows without end.";
    return { ending: "memory-limit", problem: { ...problem, message } };
  }
  return { ending: "crashed", problem };
}
