import { accessSync, constants, type Dirent, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { codeOf, messageOf } from "../model/errors.js";
import { type Entry, isClutter } from "./entry.js";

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

/**
 * The paths within a folder, with a slash after each folder's. No link is followed. It is not a glob, since no pattern
 * matches a name with a line break.
 */
function pathsIn(folder: string, enters: (path: string) => boolean, prefix = ""): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(folder, prefix), { withFileTypes: true });
  } catch {
    // Its own entry says why.
    return [];
  }
  return entries.flatMap((entry) => {
    const path = prefix + entry.name + (entry.isDirectory() ? "/" : "");
    return entry.isDirectory() && enters(path) ? [path, ...pathsIn(folder, enters, path)] : path;
  });
}

/** Lists a folder without following links. `leaveOut` are our own folders, should they lie inside it. */
export async function listFolder(folder: string, leaveOut: string[]): Promise<Entry[]> {
  accessSync(folder, constants.R_OK | constants.X_OK);
  const ours = leaveOut.map((path) => `${relative(folder, path).replaceAll(sep, "/")}/`);
  // Of a tool's folder, only what lies at its top is listed.
  const enters = (path: string): boolean => !ours.includes(path) && !isClutter(`${posix.dirname(path)}/`);
  const paths = pathsIn(folder, enters).filter((path) => !ours.includes(path));
  // A folder that is there only to hold one of ours, as reports/ is, is nobody's work either.
  const parents = new Set(paths.map((path) => `${posix.dirname(path)}/`));
  const onlyHoldsOurs = (path: string): boolean => !parents.has(path) && ours.some((own) => own.startsWith(path));
  return paths
    .filter((path) => !(path.endsWith("/") && onlyHoldsOurs(path)))
    .sort()
    .map((path) => ({
      ...fileEntry(join(folder, path), path),
      ...(/(^|\/)node_modules\/$/.test(path) && { list: async () => listFiles(join(folder, path)) }),
    }));
}

function listFiles(folder: string): Entry[] {
  const isShown = (path: string): boolean => !posix.basename(path).startsWith(".");
  return pathsIn(folder, isShown)
    .filter((path) => isShown(path) && !path.endsWith("/"))
    .map((path) => fileEntry(join(folder, path), path))
    .filter(({ refusal }) => !refusal);
}
