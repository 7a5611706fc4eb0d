// Shows, without reading them, whether the files that a class's scores come from have changed.
import { statSync } from "node:fs";
import { join } from "node:path";
import { sharesFile } from "../6-class/shares.js";
import { journalsIn } from "./decision-files.js";
import { overridesFile } from "./lost-decisions.js";
import { resultsFile } from "./output-folder.js";

/** By file name. */
export type Stamps = Record<string, string | undefined>;

/** Each starts with the file's size. */
export function stampsIn(out: string): Stamps {
  const stampOf = (file: string): string => {
    const { size = 0, ino, ctimeMs } = statSync(join(out, file), { throwIfNoEntry: false }) ?? {};
    return `${size} ${ino} ${ctimeMs}`;
  };
  const files = [resultsFile, overridesFile, sharesFile, ...journalsIn(out).map(({ name }) => name)];
  return Object.fromEntries(files.map((file) => [file, stampOf(file)]));
}
