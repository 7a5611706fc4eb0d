import { type Limits, megabyte } from "../model/limits.js";
import type { Ending } from "../model/transcript.js";
import { usageOf } from "./proc.js";
import type { Recording } from "./recording.js";
import { bytesIn } from "./scratch.js";

const tickSeconds = 0.1;
/** A process stuck in the kernel looks busy but uses no time; this ends it at last. */
const stuckFactor = 30;

export interface Watched {
  pid: number;
  recording: Recording;
  limits: Limits;
  /** Where the program can write. */
  folders: string[];
  hasProc: boolean;
  cutOff(ending: Ending, message: string): void;
}

/**
 * Enforces the limits that span a process tree, and returns the function that stops watching. With /proc, only time
 * spent computing or asleep counts, so load cannot cause a timeout. Without, the clock must do.
 */
export function watch({ pid, recording, limits, folders, hasProc, cutOff }: Watched): () => void {
  let cpuAtStart: number | undefined;
  let turn = 0;
  let asleep = 0;
  let elapsed = 0;
  const tooLong = "It kept running and had to be stopped. Look for a loop whose condition never becomes false.";

  const tick = (): void => {
    if (recording.turnCount !== turn || recording.waiting) [turn, asleep, elapsed] = [recording.turnCount, 0, 0];
    elapsed += tickSeconds;
    const fileLimit = limits.filesMb * megabyte;
    if (folders.reduce((sum, folder) => sum + bytesIn(folder, fileLimit), 0) > fileLimit) {
      cutOff("output-limit", `It wrote more than ${limits.filesMb} MB to files and had to be stopped.`);
    }
    if (elapsed > (limits.cpuSeconds + limits.wallSeconds) * (hasProc ? stuckFactor : 1)) cutOff("timed-out", tooLong);
    if (!hasProc) {
      recording.neededSeconds = Math.max(recording.neededSeconds, elapsed);
      return;
    }
    const usage = usageOf(pid);
    // A warm process has used time in earlier runs.
    cpuAtStart ??= usage.cpuSeconds;
    if (!usage.busy) asleep += tickSeconds;
    recording.neededSeconds = Math.max(recording.neededSeconds, usage.cpuSeconds - cpuAtStart, asleep);
    if (usage.cpuSeconds - cpuAtStart > limits.cpuSeconds) cutOff("timed-out", tooLong);
    if (asleep > limits.wallSeconds)
      cutOff("timed-out", "It stood still, neither ending nor reading input, and had to be stopped.");
    if (usage.threads > limits.processes) cutOff("crashed", "It started too many processes or threads.");
    if (usage.memoryBytes > limits.memoryMb * megabyte) cutOff("memory-limit", "It used too much memory.");
  };
  const timer = setInterval(tick, tickSeconds * 1000);
  return () => clearInterval(timer);
}
