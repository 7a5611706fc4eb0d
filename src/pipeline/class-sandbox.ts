import { GraderFault } from "../model/errors.js";
import { NoSandbox, type SandboxChoice } from "../sandbox/sandbox.js";

/**
 * Runs other people's programs, for which `auto` means a real sandbox. Where there is none, nothing has run yet, and
 * it goes on unconfined only if `consents` says so.
 */
export async function withClassSandbox<T>(
  choice: SandboxChoice | undefined,
  run: (sandbox: SandboxChoice) => Promise<T>,
  consents?: (situation: string) => Promise<boolean>,
): Promise<T> {
  if (choice !== undefined && choice !== "auto") return run(choice);
  try {
    return await run("require");
  } catch (error) {
    if (!(error instanceof NoSandbox)) throw error;
    const situation = `There is no sandbox here (${error.shortfall}), so students' programs could read the answers, read and change your files, and use the network. ${error.remedy}`;
    if (await consents?.(situation)) return run("none");
    throw new GraderFault(`No program was run. ${situation} To run them unconfined, choose --sandbox none.`);
  }
}
