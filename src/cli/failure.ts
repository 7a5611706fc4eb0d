import { codeOf, GraderFault, messageOf, UsageError } from "../model/errors.js";
import { complain, exitStatus } from "./output.js";

function statusOf(error: unknown): number {
  if (error instanceof UsageError || error instanceof GraderFault) complain(error.message);
  else if (codeOf(error) === "ENOSPC")
    complain("The disk is full. Free some space and run the same command: it goes on where it stopped.");
  else if (/^E(ACCES|PERM|ROFS|ISDIR|NOTDIR|EXIST)$/.test(codeOf(error) ?? ""))
    return statusOf(new UsageError(`A file cannot be used: ${messageOf(error)}. Check its path and its permissions.`));
  else
    complain(
      `gridgrade failed: ${(process.env.GRIDGRADE_DEBUG && error instanceof Error && error.stack) || messageOf(error)}\nThat is a fault of gridgrade's. Run it again with GRIDGRADE_DEBUG=1, and report what it prints.`,
    );
  return error instanceof UsageError ? exitStatus.wrongCall : exitStatus.graderFault;
}

/** Says what went wrong in one sentence, and exits: nothing that is still open may keep us waiting. */
export function exitWith(error: unknown): void {
  const status = statusOf(error);
  process.stdout.write("", () => process.exit(status));
}
