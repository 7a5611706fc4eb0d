import { join } from "node:path";
import { resultsJson } from "../../7-publish/formats/results-json.js";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { classSummaryText } from "../../7-publish/formats/text/class-summary.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { printParts } from "../../files/write-parts.js";
import { withClassSandbox } from "../../pipeline/class-sandbox.js";
import { type Batch, type BatchOptions, gradeLoadedClass } from "../../pipeline/grade-class.js";
import { consentsToNoSandbox } from "../consent.js";
import { complain, exitStatus, say } from "../output.js";
import { progressDisplay } from "../progress.js";

function containmentWarning({ results }: Batch): string[] {
  const meaning = {
    none: "Students' programs run unconfined: they can read and change whatever you can, and use the network",
    user: "Students' programs run as an unprivileged user: they can read what any user can, and use the network",
  };
  return results.sandbox === "none" || results.sandbox === "user"
    ? [`${meaning[results.sandbox]}. See gridgrade doctor.`]
    : [];
}

export default async function grade(
  name: string,
  classPath: string,
  flags: BatchOptions & { json?: boolean },
): Promise<number> {
  const loaded = await loadAssignment(name);
  const out = flags.out ?? join("reports", loaded.assignment.id);
  const progress = progressDisplay();
  const options = { ...flags, out, onNotice: complain, onProgress: progress.update };
  const batch = await withClassSandbox(
    flags.sandbox,
    (sandbox) => gradeLoadedClass(loaded, classPath, { ...options, sandbox }),
    consentsToNoSandbox,
  ).finally(progress.stop);
  const { results, earlier, ran } = batch;
  if (flags.json) {
    await printParts(resultsJson(results));
  } else {
    say(classSummaryText(results, earlier));
    say(`\nRan ${ran} of ${results.submissions.length} submissions. Open ${join(out, "index.html")}`);
    say(`To decide, comment and export: gridgrade review ${shellWord(out)}`);
  }
  for (const warning of [...containmentWarning(batch), ...batch.warnings])
    complain(wrap(warning, "Warning: ").join("\n"));
  return results.submissions.some(({ status, graderFault }) => status === "not-graded" && graderFault)
    ? exitStatus.graderFault
    : exitStatus.done;
}
