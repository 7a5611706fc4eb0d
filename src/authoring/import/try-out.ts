// Runs what was imported, to tell the instructor of what only a run can show.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadAssignment } from "../../assignment/load.js";
import { removeTree } from "../../files/remove.js";
import { writeFiles } from "../../files/write.js";
import { assessAlone } from "../../pipeline/grader.js";
import { emptySubmission } from "../solution.js";
import { isNamedAsTest } from "./found.js";
import type { Imported } from "./import-tests.js";

/** hello.py beside hello.out may be a driver or the solution. A driver does not pass without any student's code. */
export async function solutionsAmongDrivers({ files, drivers }: Imported): Promise<string[]> {
  const doubtful = (id: string): string[] => drivers.get(id)?.filter((path) => !isNamedAsTest(path)) ?? [];
  if ([...drivers.keys()].every((id) => doubtful(id).length === 0)) return [];
  const folder = mkdtempSync(join(tmpdir(), "gridgrade-import-"));
  try {
    writeFiles(folder, files);
    const loaded = await loadAssignment(folder);
    const assessment = await assessAlone(loaded, await emptySubmission(loaded.assignment), { hints: false });
    const checks = assessment.status === "graded" ? assessment.evaluation.checks : [];
    return checks.flatMap(({ id, verdict }) => (verdict === "passed" ? doubtful(id) : []));
  } finally {
    removeTree(folder);
  }
}
