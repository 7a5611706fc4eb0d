import { accessSync, constants, lstatSync, readFileSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { convertPathToPattern, globby } from "globby";
import { codeOf, messageOf } from "../model/errors.js";
import { type Entry, toolFolders } from "./entry.js";

export function fileEntry(location: string, path: string): Entry {
  // Submissions are many and small, and the thread pool would cost more than the reading.
  const read = async (): Promise<Buffer> => readFileSync(location);
  try {
    const stats = lstatSync(location);
    // The listing passes over a folder that it may not open, which would then look empty.
    if (stats.isDirectory()) accessSync(location, constants.R_OK | constants.X_OK);
    const isSpecial = !stats.isFile() && !stats.isDirectory();
    const size = stats.isFile() ? stats.size : 0;
    return { path, size, read, ...(isSpecial && { refusal: `${path} is a link or a device, not a file` }) };
  } catch (error) {
    const why = codeOf(error) === "EACCES" ? "permission denied" : (codeOf(error) ?? messageOf(error));
    return { path, size: 0, read, unreadable: `${path} cannot be opened (${why})` };
  }
}

/** Lists a folder without following links. `leaveOut` are our own folders, should they lie inside it. */
export async function listFolder(folder: string, leaveOut: string[]): Promise<Entry[]> {
  accessSync(folder, constants.R_OK | constants.X_OK);
  const ours = leaveOut
    .map((path) => relative(folder, path))
    .filter((path) => path !== "" && !path.startsWith("..") && !isAbsolute(path))
    .map(convertPathToPattern);
  const paths = await globby("**", {
    cwd: folder,
    dot: true,
    onlyFiles: false,
    markDirectories: true,
    followSymbolicLinks: false,
    expandDirectories: false,
    suppressErrors: true,
    ignore: [...toolFolders.map((name) => `**/${name}/*/**`), ...ours.flatMap((pattern) => [pattern, `${pattern}/**`])],
  });
  // A folder that is there only to hold one of ours, as reports/ is, is nobody's work either.
  const parents = new Set(paths.map((path) => `${posix.dirname(path)}/`));
  const onlyHoldsOurs = (path: string): boolean => !parents.has(path) && ours.some((own) => own.startsWith(path));
  return paths
    .filter((path) => !(path.endsWith("/") && onlyHoldsOurs(path)))
    .sort()
    .map((path) => ({
      ...fileEntry(join(folder, path), path),
      ...(/(^|\/)node_modules\/$/.test(path) && { list: () => listFiles(join(folder, path)) }),
    }));
}

async function listFiles(folder: string): Promise<Entry[]> {
  const paths = await globby("**", { cwd: folder, followSymbolicLinks: false, suppressErrors: true });
  return paths.map((path) => fileEntry(join(folder, path), path));
}
