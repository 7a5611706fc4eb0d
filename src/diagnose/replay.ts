import type { AnyAssignment } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { checksOf, looksAt, looksOf } from "../model/checks.js";
import { Ungradable } from "../model/errors.js";
import type { Example } from "../model/evaluation.js";
import type { Program, Turn } from "../model/transcript.js";
import { exampleOf } from "./example.js";
import type { Oracle } from "./oracle.js";
import { Subject } from "./subject.js";

/** Runs one case against the reference, or explores one group again where the program makes up its own cases. */
export async function replayCase(
  assignment: AnyAssignment,
  oracle: Oracle,
  program: Program,
  caseOrGroup: NamedCase | string,
): Promise<{ dialog: Turn[]; failure?: Example }> {
  const subject = await Subject.probe(assignment, program);
  const observations =
    typeof caseOrGroup === "string" ? subject.explore(caseOrGroup) : [await subject.observe(caseOrGroup)];
  const looks = looksOf(checksOf(assignment).filter(({ weight }) => weight !== 0));
  let last: Turn[] | undefined;
  for await (const observation of observations) {
    const { kase, transcript } = observation;
    last = transcript.turns;
    for (const look of looksAt(looks, kase)) {
      if (!(await oracle.fits([], observation, look)))
        return { dialog: transcript.turns, failure: await exampleOf({ observation, look }, oracle, []) };
    }
  }

  if (!last) throw new Ungradable("The program printed nothing that this case could be steered from.");
  return { dialog: last };
}
