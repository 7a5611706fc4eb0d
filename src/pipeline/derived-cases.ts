import type { Runnable } from "../3-observe/runnable.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { NamedCase } from "../model/case.js";
import { GraderFault } from "../model/errors.js";
import { oneSlip } from "../model/general-findings.js";
import type { Project } from "../model/project.js";
import { solutionOf } from "./solution.js";

type Lend = (solution: Project, use: (program: Runnable) => Promise<NamedCase[]>) => Promise<NamedCase[]>;

const [withinRange, aboveRange] = [36, 6];
/** Hints do not change with the seed of the grading. */
const seed = 1;

/** Cases against which an edit is checked besides the tests. Only visible ones are derived from, so students may have them. */
export async function furtherCases(loaded: LoadedAssignment, lend: Lend): Promise<NamedCase[]> {
  const visible = loaded.fixedCases.filter(({ hidden }) => !hidden);
  if (!loaded.settings.solution) {
    return (loaded.derived ?? []).flatMap(({ like, input, files, expected }) =>
      visible.flatMap((kase) =>
        kase.id === like ? { ...kase, input, expected, files: { ...kase.files, ...files } } : [],
      ),
    );
  }
  try {
    const [source, { Deriver }] = await Promise.all([solutionOf(loaded), import("./deriver.js")]);
    return await lend(source, async (solution) => {
      const deriver = await Deriver.create(visible, source, solution);
      const within = await deriver.derive(withinRange, seed, "within");
      const above = within.length < withinRange / 3 ? await deriver.derive(aboveRange, seed, "above") : [];
      return [...within, ...above].map(({ kase }) => kase);
    });
  } catch {
    // Grading needs no solution, so one that is missing or broken only leaves fewer hints. `verify` reports it.
    if (loaded.rubric.costs?.[oneSlip] === undefined) return [];
    throw new GraderFault(
      `${oneSlip} has a cost, and the solution that it needs cannot be run; gridgrade verify says why`,
    );
  }
}
