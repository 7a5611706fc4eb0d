import type { LoadedAssignment } from "../../assignment/load.js";
import { UsageError } from "../../model/errors.js";
import { type Derived, Deriver } from "../../pipeline/deriver.js";
import { defaultJobs, defaultSeed, type GraderOptions } from "../../pipeline/grader.js";
import { withSolutionSource } from "../solution.js";
import { fewestThatCatchAll, isFair, type Tried, tried } from "./choose.js";
import { shrunk } from "./minimise.js";
import { Panel } from "./panel.js";

export interface Suggestions {
  /** Without a class, none is known to fail anybody. */
  cases: (Derived & Partial<Pick<Tried, "failing">>)[];
  tried: number;
  /** Present with a class. */
  panel?: { passing: number; of: number; disputed: Tried[] };
}

const [withoutClass, turningWithoutClass, withinRange, belowRange] = [25, 6, 240, 60];
/** The smallest input for one program may let another off, so a few on the way there are tried on all. */
const stepsTried = 6;

function distinct(all: Derived[]): Derived[] {
  const keyOf = ({ kase }: Derived): string => JSON.stringify([kase.start?.id, kase.input, kase.files]);
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}

async function triedOn(panel: Panel, inputs: Derived[]): Promise<Tried[]> {
  const outcomes = await panel.outcomesIn(inputs.map(({ kase }) => kase));
  return inputs.map((input, at) => tried(input, outcomes[at] ?? [], panel.members));
}

/** Each input made as small as it can be while it fails all the programs that it was chosen for. */
async function minimised(chosen: Tried[], deriver: Deriver, panel: Panel): Promise<Tried[]> {
  const steps: Derived[][] = [];
  for (const each of chosen) {
    const [member] = each.failing;
    const all = member ? await panel.consult(member, (ask) => shrunk(each, deriver, ask)) : [];
    steps.push(all.filter((_, at) => at % Math.ceil(all.length / stepsTried) === 0));
  }
  const results = await triedOn(panel, steps.flat());
  return chosen.map(
    (each, at) =>
      results.find(
        (smaller) =>
          steps[at]?.some(({ kase }) => kase === smaller.kase) &&
          isFair(smaller) &&
          each.failing.every((member) => smaller.failing.includes(member)),
      ) ?? each,
  );
}

/** Derives new cases from an assignment's own. With a class, it keeps those that show something. It writes nothing. */
export async function suggest(
  loaded: LoadedAssignment,
  classPath: string | undefined,
  options: GraderOptions,
): Promise<Suggestions> {
  if (loaded.reference)
    throw new UsageError(
      `${loaded.name} draws its own random cases from its code, so there are none to suggest. For other cases, grade with another --seed.`,
    );
  const { seed = defaultSeed, jobs = defaultJobs() } = options;
  const graderOptions = { ...options, hints: false, secrets: classPath === undefined ? [] : [classPath] };
  return withSolutionSource(loaded, graderOptions, (source, grader) =>
    grader.withProgram(source, async (solution) => {
      const deriver = await Deriver.create(loaded.fixedCases, source, solution);
      if (deriver.failedCase)
        throw new UsageError(
          `The solution fails the case ${deriver.failedCase}, so its answers to new inputs cannot be trusted. gridgrade verify says more.`,
        );
      if (deriver.families.length === 0 && loaded.fixedCases.some(({ steps }) => steps))
        throw new UsageError("suggest derives typed input only. To make calls from a solution, use init --solution.");
      if (deriver.families.length === 0)
        throw new UsageError(
          "No inputs can be derived. That takes two short cases of one program that only type text or name one file, and compare its output with a stored one. Add such cases, or write the new ones yourself.",
        );
      if (classPath === undefined) {
        const turning = await deriver.atTurningPoints();
        const cases = distinct([
          ...turning.slice(0, turningWithoutClass),
          ...(await deriver.derive(withoutClass, seed, "within")),
        ]).slice(0, withoutClass * deriver.families.length);
        return { cases, tried: cases.length };
      }
      const panel = await Panel.open(grader, classPath, jobs);
      const inputs = [
        ...(await deriver.atTurningPoints()),
        ...(await deriver.derive(withinRange, seed, "within")),
        ...(await deriver.derive(belowRange, seed, "below")),
      ];
      const all = await triedOn(panel, inputs);
      const disputed = all.filter(({ isDisputed, reach }) => isDisputed && reach === "within");
      const cases = fewestThatCatchAll(await minimised(fewestThatCatchAll(all), deriver, panel));
      return { cases, tried: inputs.length, panel: { passing: panel.members.length, of: panel.classSize, disputed } };
    }),
  );
}
