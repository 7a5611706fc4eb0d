import { outputOf } from "../../assignment/case-checks.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import { BuildFailure } from "../../languages/launch.js";
import type { Project } from "../../model/project.js";
import { invocationOf } from "../../run/invocation.js";
import { Grader, type GraderOptions } from "../grader.js";
import type { Outputs } from "./as-given.js";

/** A starter often has a loop that does not end yet, and it is not waited for in every test. */
const maxCutOffs = 2;

/** What the starter prints in each case in which it gets to its end. One that does not build prints nothing. */
export async function starterOutputs(
  loaded: LoadedAssignment,
  starter: Project,
  options: GraderOptions,
): Promise<Outputs> {
  const outputs: Outputs = new Map();
  const grader = await Grader.open(loaded, options);
  try {
    await grader.withProgram(starter, async (program) => {
      let cutOffs = 0;
      for (const kase of loaded.fixedCases.filter(({ test }) => !test)) {
        const run = await program(invocationOf(kase));
        if (run.ending === "exited") outputs.set(kase.id, outputOf(run, kase));
        if (run.limit && ++cutOffs === maxCutOffs) return;
      }
    });
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
  } finally {
    await grader.close();
  }
  return outputs;
}
