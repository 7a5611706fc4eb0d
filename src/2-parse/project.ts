import { posix } from "node:path";
import { Ungradable } from "../model/errors.js";
import type { Project } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import type { Expectations } from "./choose-entry.js";
import { readGiven } from "./given.js";
import { ownProgram } from "./own-program.js";
import { projectInParts } from "./parts.js";
import { readSources } from "./source.js";

function noSourceReason(files: RawFile[]): string {
  if (files.length === 0) return "There are no files in it.";
  const names = files.slice(0, 5).map(({ path }) => posix.basename(path));
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : "";
  const archives = names.some((name) => /\.(rar|7z|tar|t?gz)$/i.test(name)) ? " Only zip archives can be opened." : "";
  return `There is no source file in a supported language, only ${names.join(", ")}${more}.${archives}`;
}

/** Parses a submission, and makes of it the program or programs that the assignment's cases start. */
export async function parse(handedIn: RawFile[], expected: Expectations): Promise<Project> {
  const own = { files: handedIn, sources: await readSources(handedIn) };
  if (own.sources.length === 0) throw new Ungradable(noSourceReason(handedIn));
  const provided = await readGiven(expected.provided);
  return expected.starts ? projectInParts(own, provided, expected) : ownProgram(own, provided, expected);
}
