import { publishedIdOf, scoredIdsOf } from "../../6-class/teams.js";
import { currentResults } from "../../7-publish/current-results.js";
import { ciFormats } from "../../7-publish/formats/ci/index.js";
import { junitParts } from "../../7-publish/formats/ci/junit.js";
import { readCanvasGradebook } from "../../7-publish/formats/gradebook/canvas.js";
import { feedbackZip } from "../../7-publish/formats/gradebook/feedback-zip.js";
import { type Exported, fillGradebook } from "../../7-publish/formats/gradebook/fill.js";
import { readMoodleWorksheet } from "../../7-publish/formats/gradebook/moodle.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { readIfThere } from "../../files/read.js";
import { type Parts, printParts, writePartsAtomically } from "../../files/write-parts.js";
import { UsageError } from "../../model/errors.js";
import type { Results, SubmissionResult } from "../../model/results.js";
import { complain, exitStatus } from "../output.js";

interface Flags {
  out?: string;
  into?: string;
  column?: string;
  only?: string;
  path: string;
}

/** A team's member stands for the result that has their score. */
function chosenFrom({ submissions }: Results, only?: string): SubmissionResult[] {
  if (only === undefined) return submissions;
  const named = submissions.filter((each) => publishedIdOf(each) === only || (each.member && each.id === only));
  const chosen = named.length > 0 ? named : submissions.filter((each) => scoredIdsOf(each).includes(only));
  if (chosen.length === 0)
    throw new UsageError(`The results hold no student with the id ${only}. Take the id from grades.csv.`);
  return chosen;
}

function exported(format: string, whole: Results, { into, column, only, path, out }: Flags): Exported<Parts> {
  const results = { ...whole, submissions: chosenFrom(whole, only) };
  if (format === "canvas" || format === "moodle") {
    const bytes = into === undefined ? undefined : readIfThere(into);
    if (!into || !bytes)
      throw new UsageError(
        into
          ? `There is no file at ${into}. Give --into the gradebook that you downloaded.`
          : `Name the gradebook that you downloaded from ${format} with --into FILE.`,
      );
    const gradebook = (format === "canvas" ? readCanvasGradebook : readMoodleWorksheet)(bytes, into, whole, column);
    const { content, warnings } = fillGradebook(whole, gradebook, results.submissions);
    return { content: [content], warnings };
  }
  if (format === "junit") return { content: junitParts(results, path), warnings: [] };
  if (!format.endsWith("-feedback")) return { content: [ciFormats[format]?.(results, path) ?? ""], warnings: [] };
  if (!out && process.stdout.isTTY) throw new UsageError("This format is a zip; name a file for it with --out.");
  return feedbackZip(results, format === "canvas-feedback" ? "canvas" : "moodle");
}

export default async function exportResults(format: string, file: string, flags: Flags): Promise<number> {
  const { results, warnings } = await currentResults(file);
  const output = exported(format, results, flags);
  await (flags.out ? writePartsAtomically(flags.out, output.content) : printParts(output.content));
  for (const warning of [...warnings, ...output.warnings]) complain(wrap(warning, "- ").join("\n"));
  if (flags.out) complain(`Wrote ${flags.out}.`);
  return exitStatus.done;
}
