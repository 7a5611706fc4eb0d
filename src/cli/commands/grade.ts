import { join } from "node:path";
import { resultsJson } from "../../7-publish/formats/results-json.js";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { classSummaryText } from "../../7-publish/formats/text/class-summary.js";
import { loadAssignment } from "../../assignment/load.js";
import { printParts } from "../../files/write-parts.js";
import type { BatchOptions } from "../../pipeline/grade-class.js";
import { attemptsIn, containmentWarning, gradeWithProgress, statusOf } from "../grading.js";
import { say } from "../output.js";
import { warn } from "../warn.js";

export default async function grade(
  name: string,
  classPath: string,
  flags: BatchOptions & { json?: boolean },
): Promise<number> {
  const loaded = await loadAssignment(name);
  const out = flags.out ?? join("reports", loaded.assignment.id);
  const batch = await gradeWithProgress(loaded, classPath, { ...flags, out });
  const { results, earlier, ran } = batch;
  if (flags.json) {
    await printParts(resultsJson(results));
  } else {
    const all = attemptsIn(batch);
    const what = all.some(({ attempt }) => attempt) ? "attempts" : "submissions";
    say(classSummaryText(results, earlier));
    say(`\nRan ${ran} of ${all.length} ${what}. Open ${join(out, "index.html")}`);
    say(`To decide, comment and export: gridgrade review ${shellWord(out)}`);
  }
  warn([...containmentWarning(batch), ...batch.warnings]);
  return statusOf(batch);
}
