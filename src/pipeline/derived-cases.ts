import { withSteps } from "../assignment/calls.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { readCalls } from "../calls/doctest.js";
import { inStandardOrder, type NamedCase } from "../model/case.js";
import type { Project } from "../model/project.js";
import type { Runnable } from "../run/invocation.js";
import { solutionOf } from "./solution.js";

export interface FurtherCases {
  cases: NamedCase[];
  /** What is wrong with the solution, as the end of a sentence about it. Some or all cases are then missing. */
  fault?: string;
}

type Lend = (solution: Project, use: (program: Runnable) => Promise<FurtherCases>) => Promise<FurtherCases>;

const [withinRange, aboveRange] = [36, 6];
/** Hints do not change with the seed of the grading. */
const seed = 1;

/** Cases against which an edit is checked besides the tests. Only visible ones are derived from, so students may have them. */
export async function furtherCases(loaded: LoadedAssignment, lend: Lend): Promise<FurtherCases> {
  const visible = inStandardOrder(loaded.fixedCases).filter(({ hidden }) => !hidden);
  if (!loaded.settings.solution) {
    const cases = (loaded.derived ?? []).flatMap(({ like, input, files, call, calls, expected }) =>
      visible.flatMap((kase) =>
        kase.id === like
          ? {
              ...kase,
              input,
              call,
              expected,
              files: { ...kase.files, ...files },
              ...(calls && withSteps(readCalls(calls, like)[0]?.steps ?? [])),
            }
          : [],
      ),
    );
    return { cases };
  }
  try {
    const [source, { Deriver }, { canBeVaried }, { derivedDrivers, derivedTests }] = await Promise.all([
      solutionOf(loaded),
      import("./deriver.js"),
      import("../derive/families.js"),
      import("./derived-calls.js"),
    ]);
    return await lend(source, async (solution) => {
      const deriver = await Deriver.create(visible, source, solution);
      const within = await deriver.derive(withinRange, seed, "within");
      const above = within.length < withinRange / 3 ? await deriver.derive(aboveRange, seed, "above") : [];
      const calls = [
        ...(await derivedDrivers(visible, source, solution, withinRange, seed)),
        ...(await derivedTests(visible, solution, withinRange, seed)),
      ];
      const cases = [...[...within, ...above].map(({ kase }) => kase), ...calls];
      if (deriver.failedCase) return { cases, fault: `fails the test ${deriver.failedCase}` };
      // Its wrong answers to derived inputs would refuse a right edit.
      const hidden = loaded.fixedCases.filter((kase) => kase.hidden && canBeVaried(kase));
      const failed = cases.length > 0 && (await deriver.firstFailed(hidden));
      return failed ? { cases: [], fault: "fails a hidden test" } : { cases };
    });
  } catch {
    // The error may quote the solution, and students see this.
    return { cases: [], fault: "cannot be run" };
  }
}
