import { PassThrough, Readable } from "node:stream";
import yazl from "yazl";
import { isHeld } from "../../../6-class/settled.js";
import { UsageError } from "../../../model/errors.js";
import type { Results } from "../../../model/results.js";
import { listed } from "../../../model/words.js";
import { studentPage } from "../html/student-page.js";
import { feedbackText } from "../text/feedback.js";
import type { Exported } from "./fill.js";

/** Each report is made only when the zip has been read up to it. */
export function zipOfReports(reports: Map<string, () => string>): Readable {
  const zip = new yazl.ZipFile();
  const output = new PassThrough();
  zip.on("error", (error: Error) => output.destroy(error));
  for (const [path, report] of reports) {
    zip.addReadStreamLazy(path, { mode: 0o100644 }, (give) => {
      const made = new Readable({
        read(): void {
          this.push(report());
          this.push(null);
        },
      });
      give(
        null,
        made.on("error", (error) => output.destroy(error)),
      );
    });
  }
  zip.end();
  return zip.outputStream.pipe(output);
}

/** The zip that an LMS takes back, with each student's report under the name that it matches on. */
export function feedbackZip(results: Results, platform: "canvas" | "moodle"): Exported<Readable> {
  if (results.platform !== platform) {
    throw new UsageError(
      `These results are not from a ${platform} download, so they lack the ids that its feedback zip needs. Hand back the reports in the folder instead.`,
    );
  }
  const files = new Map<string, () => string>();
  const open = results.submissions.filter(isHeld).map(({ id }) => id);
  const warnings =
    open.length > 0
      ? [
          `These reports say that the score is not final: ${listed(open)}. Finish them with gridgrade review, and export again.`,
        ]
      : [];
  for (const result of results.submissions) {
    const name = result.student.feedbackName?.replace(/^[.~]+|[/\\:]/g, "");
    if (!name) warnings.push(`${result.id} has no id in the download to return a file under, and is left out.`);
    // Canvas shows a returned file under the name of the student's own, such as main.py, so a page would open as code.
    else if (platform === "canvas") files.set(`${name}_feedback.txt`, () => feedbackText(results, result));
    else files.set(`${name}/feedback.html`, () => studentPage(results, result));
  }
  return { content: zipOfReports(files), warnings };
}
