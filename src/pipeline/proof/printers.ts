import type { LoadedAssignment } from "../../assignment/load.js";
import { calleeOf } from "../../calls/values.js";
import { sameText } from "../../compare/text.js";
import { invocationOf } from "../../run/invocation.js";
import { Grader, type GraderOptions } from "../grader.js";
import { solutionOf } from "../solution.js";

const printing = /print|puts|putchar|cout|stdout|console\./;

/** A line such as `3` under a call may be returned or printed. These are the functions for which the solution prints it. */
export async function printersOf(loaded: LoadedAssignment, options: GraderOptions): Promise<string[] | undefined> {
  if (!loaded.assignment.solutionTexts?.some((text) => printing.test(text))) return [];
  const printers = new Set<string>();
  const grader = await Grader.open(loaded, options);
  try {
    await grader.withProgram(await solutionOf(loaded), async (solution) => {
      for (const kase of loaded.fixedCases.filter(({ steps }) => steps?.some(({ value }) => value))) {
        const { calls, limit } = await solution({ ...invocationOf(kase), faultsIn: async () => [] });
        for (const [at, step] of (kase.steps ?? []).entries()) {
          const [reply, name] = [calls?.replies[at], calleeOf(step)];
          const isPrinted =
            reply?.kind === "returned" &&
            reply.value.kind === "none" &&
            sameText(reply.printed, step.answer, { mode: "default" });
          if (name && step.value && isPrinted) printers.add(name);
        }
        if (limit) break;
      }
    });
    return [...printers];
  } catch {
    // The solution's own trial says what is wrong with it.
    return undefined;
  } finally {
    await grader.close();
  }
}
