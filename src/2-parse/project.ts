import { posix } from "node:path";
import { foldersAbove } from "../files/paths.js";
import { withCircumstances } from "../languages/commands/sources.js";
import { claimed } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import type { Project } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import type { Expectations } from "./choose-entry.js";
import { readGiven } from "./given.js";
import { readSubmission } from "./notebooks.js";
import { ownProgram } from "./own-program.js";
import { projectInParts } from "./parts.js";

function noSourceReason(files: RawFile[]): string {
  if (files.length === 0) return "There are no files in it.";
  const names = files.slice(0, 5).map(({ path }) => posix.basename(path));
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : "";
  const archives = names.some((name) => /\.(rar|7z|tar|t?gz)$/i.test(name)) ? " Only zip archives can be opened." : "";
  return `There is no source file in a supported language, only ${names.join(", ")}${more}.${archives}`;
}

/** Parses a submission, and makes of it the program or programs that the assignment's cases start. */
export async function parse(handedIn: RawFile[], expected: Expectations): Promise<Project> {
  const all = claimed(handedIn, expected.commands);
  // Intake took these sources for data, so it may have left one out, and kept a zip of them as a file.
  const unread = all.find(({ commands, leftOut }) => commands && leftOut === "past-limit");
  if (unread)
    throw new Ungradable(
      `${unread.path} was left out, since the folder is past the size limit. Hand in only the program and its data.`,
    );
  const paths = new Set(all.flatMap(({ path, commands }) => (commands ? foldersAbove(path) : [])));
  const { files, sources } = await readSubmission(
    all.filter(({ path }) => !paths.has(path)),
    !expected.starts,
  );
  const own = { files, sources: withCircumstances(sources, expected.play !== undefined) };
  if (own.sources.length === 0) throw new Ungradable(noSourceReason(handedIn));
  const provided = await readGiven(expected.provided);
  return expected.starts ? projectInParts(own, provided, expected) : ownProgram(own, provided, expected);
}
