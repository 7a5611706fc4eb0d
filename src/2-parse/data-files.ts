// Lets a program find its own data files under the paths that worked on its student's computer.
import { posix } from "node:path";
import { foldersAbove, isInside } from "../files/paths.js";
import { isInPackage, isSource, shipped } from "../languages/index.js";
import { megabyte } from "../model/limits.js";
import type { ProjectSource } from "../model/project.js";

/** How much may be copied into the working directory from the folders above it. */
const maxCopiedBytes = 32 * megabyte;

/**
 * A program runs in the folder of its entry. Its student may have started it from any folder above that, as IDEs do,
 * so the data files there are put within the same reach: with src/Main.java, data/map.txt is also src/data/map.txt.
 */
export function addFilesFromAbove(files: Map<string, Buffer>, entry: string): void {
  const [workingFolder = ".", ...above] = foldersAbove(entry);
  const data = [...files]
    .filter(
      ([path]) =>
        !isSource(path) && !isInPackage(path) && posix.basename(path) !== "package.json" && !path.endsWith(".jar"),
    )
    .sort(([, a], [, b]) => a.length - b.length);
  const taken = new Set([...files.keys()].flatMap((path) => [path, ...foldersAbove(path)]));
  let room = maxCopiedBytes;
  for (const folder of above) {
    for (const [path, bytes] of data.filter(([each]) => isInside(each, folder))) {
      const copy = posix.join(workingFolder, posix.relative(folder, path));
      if (taken.has(copy) || foldersAbove(copy).some((each) => files.has(each)) || bytes.length > room) continue;
      files.set(copy, bytes);
      for (const each of [copy, ...foldersAbove(copy)]) taken.add(each);
      room -= bytes.length;
    }
  }
}

/** Windows cannot hold a name such as "notes: week 1?.txt", so no program there could have opened it. */
export function dropNamesThatWindowsRefuses(files: Map<string, Buffer>): void {
  if (process.platform !== "win32") return;
  for (const path of files.keys()) if (/[<>:"|?*\p{Cc}]/u.test(path) && !isSource(path)) files.delete(path);
}

/** Windows finds data/map.txt under "Data\\Map.TXT", so such a string gets a copy by that name. Returns the notes. */
export function addWindowsSpellings(files: Map<string, Buffer>, sources: ProjectSource[]): string[] {
  // Elsewhere the file system would take the copy for the file itself.
  if (process.platform !== "linux") return [];
  const workingFolder = posix.dirname(sources[0]?.path ?? ".");
  const byLowerCase = new Map([...files.keys()].map((path) => [path.toLowerCase(), path]));
  return [...new Set(sources.flatMap(({ outline }) => [...outline.strings]))].flatMap((text) => {
    const asWritten = posix.join(workingFolder, text);
    const meant = byLowerCase.get(posix.join(workingFolder, text.replaceAll("\\", "/")).toLowerCase());
    const bytes = meant === undefined || isSource(meant) ? undefined : files.get(meant);
    if (!bytes || files.has(asWritten) || !text.includes(".") || asWritten.startsWith("../")) return [];
    files.set(asWritten, bytes);
    return `"${text}" was taken to mean ${posix.relative(workingFolder, meant ?? "")}, as on Windows.`;
  });
}

/** CLion starts a program in a build folder, from which its data is "../map.txt". Returns the notes. */
export function dropStepsOutOfBuildFolder(files: Map<string, Buffer>, sources: ProjectSource[]): string[] {
  const workingFolder = posix.dirname(sources[0]?.path ?? ".");
  return sources
    .filter((source) => shipped(source)?.startsInBuildFolder)
    .flatMap(({ path, outline }) =>
      [...outline.strings].flatMap((text) => {
        const direct = text.replace(/^(\.\.\/)+/, "");
        const isMeant = !files.has(posix.join(workingFolder, text)) && files.has(posix.join(workingFolder, direct));
        if (!isMeant || isSource(direct)) return [];
        files.set(path, Buffer.from(String(files.get(path)).split(`"${text}"`).join(`"${direct}"`)));
        return `"${text}" was taken to mean ${direct}, as from a build folder.`;
      }),
    );
}
