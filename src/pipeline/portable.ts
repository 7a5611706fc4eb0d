import type { DerivedCase } from "../assignment/derived.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { callsText } from "../calls/doctest.js";
import { Grader } from "./grader.js";
import { proveForGrading } from "./proof/prove.js";

async function derivedCasesOf(loaded: LoadedAssignment): Promise<DerivedCase[]> {
  const grader = await Grader.open(loaded, {});
  try {
    return (await grader.derivedCases()).cases.map(({ id, input, files, call, steps, expected = "" }) => {
      const own = loaded.fixedCases.find((kase) => kase.id === id)?.files;
      const changed = Object.entries(files).filter(([name, text]) => own?.[name] !== text);
      return {
        like: id,
        input,
        files: Object.fromEntries(changed),
        call,
        ...(steps && { calls: callsText(steps) }),
        expected,
      };
    });
  } finally {
    await grader.close();
  }
}

/** The assignment as it is written, with all that its solution and starter are needed for, for a place that has neither. */
export async function portable(given: LoadedAssignment): Promise<LoadedAssignment> {
  const loaded = given.proof ? given : (await proveForGrading(given)).loaded;
  const derived = loaded.settings.solution ? await derivedCasesOf(loaded) : loaded.derived;
  return { ...(loaded.asWritten ?? loaded), derived, broughtProof: loaded.proof };
}
