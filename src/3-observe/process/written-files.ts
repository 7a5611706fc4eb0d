import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Reads what a program that has ended wrote in a folder. A link to a place outside its `home` counts as nothing. */
export function writtenFiles(folder: string, names: string[], home: string): Record<string, Buffer> {
  const written: Record<string, Buffer> = {};
  for (const name of names.filter((each) => existsSync(join(folder, each)))) {
    const path = realpathSync(join(folder, name));
    if (path.startsWith(realpathSync(home) + sep) && statSync(path).isFile()) written[name] = readFileSync(path);
  }
  return written;
}
