import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFolder, readTree } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { isSourceWith } from "../languages/index.js";
import { commandsIn } from "./commands.js";
import type { Settings } from "./settings-schema.js";

/** The sources of the instructor's solution, if there is one. */
export function solutionTexts(folder = "", settings: Settings): string[] {
  const { solution } = settings;
  const path = join(folder, solution ?? "");
  if (!solution || !existsSync(path)) return [];
  const files = isFolder(path) ? readTree(path) : { [path]: readFileSync(path) };
  return Object.entries(files).flatMap(([name, bytes]) =>
    isSourceWith(commandsIn(settings), name) ? textOfFile(bytes) : [],
  );
}
