import { dirname, join } from "node:path";
import { decide } from "../6-class/decide.js";
import { isFolder } from "../files/read.js";
import type { Results } from "../model/results.js";
import { readDecidedFor } from "./decision-files.js";
import { isOutputFolder, resultsFile } from "./output-folder.js";
import { readResults } from "./results-file.js";

/** The results in a file or a folder. The decisions beside them are read again, so that an edit counts without another `grade`. */
export async function currentResults(path: string): Promise<{ results: Results; warnings: string[] }> {
  const file = isFolder(path) ? join(path, resultsFile) : path;
  const stored = await readResults(file);
  if (!isOutputFolder(dirname(file))) return { results: stored, warnings: [] };
  return decide(stored, await readDecidedFor(dirname(file), stored), stored);
}
