import { ownFilesOf } from "../../4-explain/copy.js";
import { unknownNameIn } from "../../4-explain/slips/syntax/proposals.js";
import { outputOf } from "../../assignment/case-checks.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import { BuildFailure } from "../../languages/launch.js";
import type { Assessment } from "../../model/assessment.js";
import type { CheckOutcome } from "../../model/evaluation.js";
import { hashOf } from "../../model/hash.js";
import type { Project } from "../../model/project.js";
import type { Starter } from "../../model/proof.js";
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

/** With fewer different outputs than this it may be a skeleton, whose `return 0` a student's own slip can match. */
const leastOutputs = 3;

/** What the search for slips must know of the starters, from their runs. */
export function starterOf(starters: Project[], assessments: Assessment[], printed: Outputs[]): Starter {
  const checks = assessments.flatMap((each) => (each.status === "graded" ? each.evaluation.checks : []));
  const failed = new Set(checks.flatMap(({ id, verdict }) => (verdict === "wrong-output" ? id : [])));
  const working = printed.filter((outputs) => new Set(outputs.values()).size >= leastOutputs);
  const stops = ({ example }: CheckOutcome): boolean =>
    starters.some(
      (starter) => example?.problem?.file !== undefined && unknownNameIn(example.problem, starter) !== undefined,
    );
  return {
    texts: starters.flatMap(ownFilesOf).map(({ text }) => text),
    isBroken: assessments.some(({ status }) => status === "build-failed") || checks.some(stops),
    wrongOutputs: working.flatMap((outputs) =>
      [...outputs].flatMap(([id, output]) => (failed.has(id) ? { id, hash: hashOf([output]) } : [])),
    ),
  };
}
