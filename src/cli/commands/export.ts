import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { adjust, overridesFile, readOverrides } from "../../batch/overrides-file.js";
import { readResults } from "../../batch/results-file.js";
import { isFolder } from "../../files/read.js";
import { readIfThere, writeAtomically } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import type { Results } from "../../model/results.js";
import { ciFormats } from "../../report/formats.js";
import { readCanvasGradebook } from "../../report/gradebook/canvas.js";
import { feedbackZip } from "../../report/gradebook/feedback-zip.js";
import { type Exported, fillGradebook } from "../../report/gradebook/fill.js";
import { readMoodleWorksheet } from "../../report/gradebook/moodle.js";
import { wrap } from "../../report/text/layout.js";
import { withoutOverrides } from "../../score/overrides.js";
import { complain, exitStatus } from "../output.js";

interface Flags {
  out?: string;
  into?: string;
  column?: string;
  only?: string;
  path: string;
}

/** The overrides beside the results are read again, so that an edit counts without another `grade`. */
async function currentResults(file: string): Promise<{ results: Results; warnings: string[] }> {
  const stored = await readResults(file);
  const overrides = join(dirname(file), overridesFile);
  if (!existsSync(overrides)) return { results: stored, warnings: [] };
  const items = stored.submissions.map(withoutOverrides).find((result) => result.items.length > 0)?.items ?? [];
  return adjust(stored, readOverrides(overrides, items, stored.submissions[0]?.maxScore), stored);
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
  const { results, warnings } = await currentResults(isFolder(file) ? join(file, "results.json") : file);
  const submissions = results.submissions.filter(({ id }) => flags.only === undefined || id === flags.only);
  if (submissions.length === 0) throw new UsageError(`The results hold no student with the id ${flags.only}.`);
  const output = await exported(format, { ...results, submissions }, flags);
  if (flags.out) writeAtomically(flags.out, output.content);
  else process.stdout.write(output.content);
  for (const warning of [...warnings, ...output.warnings]) complain(wrap(warning, "- ").join("\n"));
  if (flags.out) complain(`Wrote ${flags.out}.`);
  return exitStatus.done;
}
