import { Observer } from "../3-observe/observer.js";
import { exampleOf } from "../4-explain/example.js";
import type { NamedCase } from "../model/case.js";
import { Ungradable } from "../model/errors.js";
import type { Example } from "../model/evaluation.js";
import type { Turn } from "../model/transcript.js";
import type { Runnable } from "../run/invocation.js";
import type { Examiner } from "./examine.js";

/** Runs one case, or explores one group again where the program makes up its own cases. */
export async function replayCase(
  { plan, oracle }: Examiner,
  program: Runnable,
  caseOrGroup: NamedCase | string,
): Promise<{ dialog: Turn[]; failure?: Example }> {
  const observer = await Observer.probe(plan, program);
  const observations =
    typeof caseOrGroup === "string"
      ? observer.explore(caseOrGroup)
      : [(await observer.observe({ ...caseOrGroup, hidden: false })) ?? []].flat();
  let last: Turn[] | undefined;
  for await (const observation of observations) {
    last = observation.transcript.turns;
    const [look] = await plan.faultsOf(observation);
    if (look) return { dialog: last, failure: await exampleOf({ observation, look }, oracle, []) };
  }
  if (!last) throw new Ungradable("The program printed nothing that this case could be steered from.");
  return { dialog: last };
}
