import { lstatSync, readFileSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { convertPathToPattern, globby } from "globby";
import { type Entry, toolFolders } from "./entry.js";

export function fileEntry(location: string, path: string): Entry {
  const stats = lstatSync(location);
  return {
    path,
    size: stats.isFile() ? stats.size : 0,
    // Submissions are many and small, and the thread pool would cost more than the reading.
    read: async () => readFileSync(location),
    ...(!stats.isFile() && !stats.isDirectory() && { refusal: `${path} is a link or a device, not a file` }),
  };
}

/** Lists a folder without following links. `leaveOut` are our own folders, should they lie inside it. */
export async function listFolder(folder: string, leaveOut: string[]): Promise<Entry[]> {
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
    .map((path) => fileEntry(join(folder, path), path));
}
