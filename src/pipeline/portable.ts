import type { LoadedAssignment } from "../assignment/load.js";
import { Grader, type GraderOptions } from "./grader.js";

/** The assignment with what its solution is needed for worked out, for a place that will not have the solution. */
export async function withDerivedCases(
  loaded: LoadedAssignment,
  { onNotice }: Pick<GraderOptions, "onNotice"> = {},
): Promise<LoadedAssignment> {
  if (!loaded.settings.solution) return loaded;
  const grader = await Grader.open(loaded, { onNotice });
  try {
    const derived = (await grader.derivedCases()).cases.map(({ id, input, files, expected = "" }) => {
      const own = loaded.fixedCases.find((kase) => kase.id === id)?.files;
      const changed = Object.entries(files).filter(([name, text]) => own?.[name] !== text);
      return { like: id, input, files: Object.fromEntries(changed), expected };
    });
    return { ...loaded, derived };
  } finally {
    await grader.close();
  }
}
