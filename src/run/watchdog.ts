import { type Limits, megabyte } from "../model/limits.js";
import { usageOf } from "../sandbox/proc.js";
import { bytesIn } from "../sandbox/scratch.js";
import type { Recording } from "./recording.js";
import type { Session } from "./session.js";

const tickSeconds = 0.1;
/** A run that has not used up its time after this many times its limits is not getting to run. */
const stuckFactor = 30;
const leastStuckSeconds = 180;
/** A program that had to wait for us to read has at least this much output waiting, however small its writes were. */
const backlogBytes = 128;
/** A program whose output grew in this many ticks was printing all along, and not only at its start. */
const printingTicks = 4;

export interface Watched {
  session: Session;
  recording: Recording;
  limits: Limits;
  /** Where the program can write. */
  folders: string[];
  /** What those held before it started. */
  givenBytes(): number;
  hasProc: boolean;
  /** The time for computing starts again with each turn, as that for sleeping always does. */
  timesEachTurn?: boolean;
}

/**
 * Enforces the limits that span a process tree, and returns the function that stops watching. With /proc, only time
 * spent computing or asleep counts, so load cannot cause a timeout. Without, the clock must do.
 */
export function watch({
  session,
  recording,
  limits,
  folders,
  givenBytes,
  hasProc,
  timesEachTurn,
}: Watched): () => void {
  let cpuAtStart: number | undefined;
  let [turn, asleep, elapsed] = [0, 0, 0];
  let [bytes, ticksWithOutput] = [0, 0];
  const timeOut = (limit: "cpu" | "sleep" | "clock"): void =>
    session.cutOff({ ending: "timed-out", limit, keptPrinting: ticksWithOutput >= printingTicks });

  const allowed = limits.cpuSeconds + limits.wallSeconds;

  const passTime = (seconds: number): void => {
    if (timesEachTurn && recording.turnCount !== turn) cpuAtStart = undefined;
    if (recording.turnCount !== turn || recording.waiting)
      [turn, asleep, elapsed, ticksWithOutput] = [recording.turnCount, 0, 0, 0];
    elapsed += seconds;
    ticksWithOutput += Number(recording.bytes > bytes);
    bytes = recording.bytes;
    if (!hasProc && elapsed > allowed) timeOut("clock");
  };

  const sleep = (seconds: number): void => {
    asleep += seconds;
    if (asleep > limits.wallSeconds) timeOut("sleep");
  };

  const checkFiles = (): void => {
    const fileLimit = limits.filesMb * megabyte + givenBytes();
    if (folders.reduce((sum, folder) => sum + bytesIn(folder, fileLimit), 0) > fileLimit)
      session.cutOff({ ending: "output-limit", limit: "files" });
  };

  // A sleep that was skipped counts as if it had been slept, so that skipping changes no verdict.
  recording.onSleep = (seconds) => {
    if (seconds >= tickSeconds) checkFiles();
    passTime(seconds);
    if (hasProc) sleep(seconds);
  };

  /** A program also sleeps while its output waits for us, and that time is ours. What we read next tells which it was. */
  const countSleep = (): void => {
    const before = recording.bytes;
    setImmediate(() => {
      if (!recording.over && recording.turnCount === turn && recording.bytes - before < backlogBytes)
        sleep(tickSeconds);
    });
  };

  const tick = (): void => {
    checkFiles();
    passTime(tickSeconds);
    if (!hasProc) return;
    if (elapsed > Math.max(leastStuckSeconds, allowed * stuckFactor)) session.cutOff("starved");
    const usage = usageOf(session.tree.pid);
    // A supervisor has used time in earlier runs.
    cpuAtStart ??= usage.cpuSeconds;
    if (!usage.busy) countSleep();
    if (usage.cpuSeconds - cpuAtStart > limits.cpuSeconds) timeOut("cpu");
    if (usage.threads > limits.processes) session.cutOff({ ending: "crashed", limit: "processes" });
    if (usage.memoryBytes > limits.memoryMb * megabyte) session.cutOff({ ending: "memory-limit", limit: "memory" });
  };
  const timer = setInterval(tick, tickSeconds * 1000);
  return () => clearInterval(timer);
}
