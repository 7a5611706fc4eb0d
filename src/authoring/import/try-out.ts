// Runs what was imported, to tell the instructor of what only a run can show.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadAssignment } from "../../assignment/load.js";
import { removeTree } from "../../files/remove.js";
import { writeFiles } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import { listed } from "../../model/words.js";
import { assessAlone } from "../../pipeline/grader.js";
import { emptySubmission } from "../solution.js";
import { isNamedAsTest } from "./found.js";
import type { Imported } from "./import-tests.js";

/** The tests that pass without any student's code. */
async function passedByNothing({ files }: Imported): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "gridgrade-import-"));
  try {
    writeFiles(folder, files);
    const loaded = await loadAssignment(folder);
    const assessment = await assessAlone(loaded, await emptySubmission(loaded.assignment), { hints: false });
    const checks = assessment.status === "graded" ? assessment.evaluation.checks : [];
    return checks.flatMap(({ id, verdict }) =>
      verdict === "passed" && loaded.fixedCases.some((kase) => kase.id === id) ? id : [],
    );
  } finally {
    removeTree(folder);
  }
}

/** hello.py beside hello.out may be a driver or the solution. A driver does not pass without any student's code. */
export async function solutionsAmongDrivers(imported: Imported): Promise<string[]> {
  const doubtful = (id: string): string[] => imported.drivers.get(id)?.filter((path) => !isNamedAsTest(path)) ?? [];
  if ([...imported.drivers.keys()].every((id) => doubtful(id).length === 0)) return [];
  return (await passedByNothing(imported)).flatMap(doubtful);
}

/** A solution that passed for a helper of the suite would replace every student's program. */
export async function rejectSolutionInSuite(imported: Imported): Promise<void> {
  const passed = imported.unproven.length > 0 ? await passedByNothing(imported) : [];
  if (2 * passed.length > imported.tests.length)
    throw new UsageError(
      `${passed.length} of the ${imported.tests.length} tests pass with no program at all, so your solution may be among ${listed(imported.unproven)}. Name it with --solution.`,
    );
}
