import { dirname, join } from "node:path";
import { decide } from "../../6-class/decide.js";
import { readDecidedFor } from "../../7-publish/decision-files.js";
import { ciFormats } from "../../7-publish/formats/ci/index.js";
import { readCanvasGradebook } from "../../7-publish/formats/gradebook/canvas.js";
import { feedbackZip } from "../../7-publish/formats/gradebook/feedback-zip.js";
import { type Exported, fillGradebook } from "../../7-publish/formats/gradebook/fill.js";
import { readMoodleWorksheet } from "../../7-publish/formats/gradebook/moodle.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { resultsFile } from "../../7-publish/output-folder.js";
import { readResults } from "../../7-publish/results-file.js";
import { isFolder, readIfThere } from "../../files/read.js";
import { writeAtomically } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import type { Results } from "../../model/results.js";
import { complain, exitStatus } from "../output.js";

interface Flags {
  out?: string;
  into?: string;
  column?: string;
  only?: string;
  path: string;
}

/** The decisions beside the results are read again, so that an edit counts without another `grade`. */
async function currentResults(file: string): Promise<{ results: Results; warnings: string[] }> {
  const stored = await readResults(file);
  const decided = await readDecidedFor(dirname(file), stored);
  return decided ? decide(stored, decided, stored) : { results: stored, warnings: [] };
}

async function exported(format: string, results: Results, { into, column, path, out }: Flags): Promise<Exported> {
  if (format === "canvas" || format === "moodle") {
    const bytes = into === undefined ? undefined : readIfThere(into);
    if (!into || !bytes)
      throw new UsageError(
        into
          ? `There is no file at ${into}.`
          : `Name the gradebook that you downloaded from ${format} with --into FILE.`,
      );
    return fillGradebook(
      results,
      (format === "canvas" ? readCanvasGradebook : readMoodleWorksheet)(bytes, into, results, column),
    );
  }
  if (!format.endsWith("-feedback")) return { content: ciFormats[format]?.(results, path) ?? "", warnings: [] };
  if (!out && process.stdout.isTTY) throw new UsageError("This format is a zip; name a file for it with --out.");
  return feedbackZip(results, format === "canvas-feedback" ? "canvas" : "moodle");
}

export default async function exportResults(format: string, file: string, flags: Flags): Promise<number> {
  const { results, warnings } = await currentResults(isFolder(file) ? join(file, resultsFile) : file);
  const submissions = results.submissions.filter(({ id }) => flags.only === undefined || id === flags.only);
  if (submissions.length === 0) throw new UsageError(`The results hold no student with the id ${flags.only}.`);
  const output = await exported(format, { ...results, submissions }, flags);
  if (flags.out) writeAtomically(flags.out, output.content);
  else process.stdout.write(output.content);
  for (const warning of [...warnings, ...output.warnings]) complain(wrap(warning, "- ").join("\n"));
  if (flags.out) complain(`Wrote ${flags.out}.`);
  return exitStatus.done;
}
