import { existsSync } from "node:fs";
import { openSingle } from "../1-intake/download.js";
import { unpack } from "../1-intake/unpack.js";
import { readSubmission } from "../2-parse/notebooks.js";
import { claimed } from "../languages/index.js";
import { messageOf, UsageError } from "../model/errors.js";
import type { Commands } from "../model/language.js";
import type { Source } from "../model/project.js";

async function sourcesAt(path: string, commands?: Commands[]): Promise<Source[]> {
  if (!existsSync(path)) throw new UsageError(`There is no starter code at ${path}. Check the path.`);
  const files = await unpack((await openSingle(path)).entries).catch((error: unknown) => {
    throw new UsageError(`The starter code at ${path} cannot be read. ${messageOf(error)}`);
  });
  const { sources } = await readSubmission(claimed(files, commands), false);
  if (sources.length === 0)
    throw new UsageError(
      `${path} holds no starter code in a supported language. Name the source files that students start from.`,
    );
  return sources;
}

/** The sources in the files, folders and zips that `--starter` names. */
export async function readStarter(paths: string[] = [], commands?: Commands[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) sources.push(...(await sourcesAt(path, commands)));
  return sources;
}
