// Words for the codes that runs come with.
import type { Allowance } from "../3-observe/observation.js";
import type { Ending, Problem } from "../model/transcript.js";
import type { Limit, RunResult } from "../run/invocation.js";

const keptRunning = "It kept running and had to be stopped. Some part of it never ends, or takes far too long.";

const limitWords: Record<Exclude<Limit, "stack">, string> = {
  cpu: keptRunning,
  clock: keptRunning,
  sleep: "It stood still, neither ending nor reading input, and had to be stopped.",
  output: "It printed far too much and had to be stopped.",
  files: "It wrote far too much to files and had to be stopped.",
  memory: "It used too much memory. Look for data that keeps growing, or is far too large.",
  processes: "It started too many processes or threads.",
};

export const endingWords: Record<Ending, string> = {
  exited: "it ends",
  crashed: "it crashes",
  "timed-out": "it runs out of time",
  "output-limit": "it prints without end",
  "memory-limit": "it runs out of memory",
  "still-waiting": "it waits for more input",
};

export const allowanceWords: Record<Allowance, string> = {
  "closing-pause":
    "It ends by asking for a key or waiting for one, as programs do to keep their window open. That costs nothing.",
  asides: "It pauses, or asks a yes-or-no question. We answered as a person would, and that costs nothing.",
};

/** What stopped a run, if anything did. A full stack is a crash like any other. */
export function problemOf({ limit, keptPrinting, problem }: RunResult): Problem | undefined {
  if (!limit || limit === "stack") return problem;
  const message = keptPrinting ? "It kept printing and had to be stopped." : limitWords[limit];
  return { ...problem, message, cause: `${limit}-limit` };
}
