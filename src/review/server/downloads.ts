import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fileNamesOf } from "../../7-publish/formats/file-names.js";
import { followUpLinesOf, followUpsCsv } from "../../7-publish/formats/follow-ups.js";
import { readCanvasGradebook } from "../../7-publish/formats/gradebook/canvas.js";
import { feedbackZip, zipOfReports } from "../../7-publish/formats/gradebook/feedback-zip.js";
import { type Exported, fillGradebook } from "../../7-publish/formats/gradebook/fill.js";
import { readMoodleWorksheet } from "../../7-publish/formats/gradebook/moodle.js";
import { gradesCsv } from "../../7-publish/formats/grades-csv.js";
import { studentPage } from "../../7-publish/formats/html/student-page.js";
import { UsageError } from "../../model/errors.js";
import type { Results } from "../../model/results.js";
import type { Download } from "../api.js";

/** The gradebook that the instructor downloaded, and the column to fill in if it is not plain. */
export interface Upload {
  bytes: Buffer;
  column?: string;
}

/** In the form that the class's LMS takes back, or else one page for each student. */
function feedback(results: Results): Exported<Readable> {
  const { platform, submissions } = results;
  if (platform === "canvas" || platform === "moodle") return feedbackZip(results, platform);
  const names = fileNamesOf(results);
  const pages = submissions.map(
    (result) => [`${names.get(result.id)}.html`, () => studentPage(results, result)] as const,
  );
  return { content: zipOfReports(new Map(pages)), warnings: [] };
}

function filled(read: typeof readCanvasGradebook): (results: Results, upload: Upload) => Exported {
  return (results, { bytes, column }) => {
    try {
      return fillGradebook(results, read(bytes, "your file", results, column));
    } catch (error) {
      // Here the column is named in a box, and not with a flag.
      throw error instanceof UsageError
        ? new UsageError(error.message.replace("with --column", "under Column"))
        : error;
    }
  };
}

const downloads = {
  "grades.csv": (results: Results): Exported => ({ content: gradesCsv(results), warnings: [] }),
  "follow-ups.csv": (results: Results): Exported => ({ content: followUpsCsv(followUpLinesOf(results)), warnings: [] }),
  "feedback.zip": feedback,
  "canvas.csv": filled(readCanvasGradebook),
  "moodle.csv": filled(readMoodleWorksheet),
};

export const isDownload = (kind: string): kind is keyof typeof downloads => Object.hasOwn(downloads, kind);

export async function downloadOf(kind: keyof typeof downloads, results: Results, upload: Upload): Promise<Download> {
  const { content, warnings } = downloads[kind](results, upload);
  const bytes = typeof content === "string" ? Buffer.from(content) : await buffer(content);
  return { name: `${results.assignment}-${kind}`, base64: bytes.toString("base64"), warnings };
}
