#!/usr/bin/env node
// This file and program.ts are all that --help loads, so they import nothing else until it is needed.
import { CommanderError } from "commander";
import { commandLine } from "./program.js";

async function fail(error: unknown): Promise<void> {
  // Commander has printed its own message.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else (await import("./failure.js")).exitWith(error);
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));

await commandLine()
  .hook("preAction", async () => {
    const { setFlagsFromString } = await import("node:v8");
    // The parsers are WebAssembly. Optimising them in the background would take longer than all the parsing of a class.
    setFlagsFromString("--liftoff-only");
    // Node 20 also optimises much that is only lukewarm, on a core that a student's program could use.
    if (process.versions.node.startsWith("20.")) setFlagsFromString("--sparkplug --interrupt-budget=1500000");
    (await import("./signals.js")).exitOnSignals();
  })
  .parseAsync()
  .catch(fail);
