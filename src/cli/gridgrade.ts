#!/usr/bin/env node
import { CommanderError } from "commander";
import { codeOf, GraderFault, messageOf, UsageError } from "../model/errors.js";
import { complain, exitStatus } from "./output.js";
import { commandLine } from "./program.js";

function statusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitStatus.done : exitStatus.wrongCall;
  if (error instanceof UsageError || error instanceof GraderFault) complain(error.message);
  else if (codeOf(error) === "ENOSPC")
    complain("The disk is full. Free some space and run the same command: it goes on where it stopped.");
  else if (/^E(ACCES|PERM|ROFS|ISDIR|NOTDIR|EXIST)$/.test(codeOf(error) ?? ""))
    return statusOf(new UsageError(`A file cannot be used: ${messageOf(error)}.`));
  else
    complain(
      `gridgrade failed: ${(process.env.GRIDGRADE_DEBUG && error instanceof Error && error.stack) || messageOf(error)}`,
    );
  return error instanceof UsageError ? exitStatus.wrongCall : exitStatus.graderFault;
}

// Exiting, rather than dying of the signal, lets the scratch folder and the lock be cleared.
for (const [signal, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 }))
  process.on(signal, () => process.exit(128 + number));
// A reader such as `head` may leave early.
process.stdout.on("error", (error) => codeOf(error) === "EPIPE" || process.exit(statusOf(error)));

await commandLine()
  .parseAsync()
  .catch((error: unknown) => {
    const status = statusOf(error);
    // After a failure, nothing that is still open may keep us waiting.
    process.stdout.write("", () => process.exit(status));
  });
