import { closeSync, constants, existsSync, fstatSync, openSync, readFileSync, realpathSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { foldersAbove } from "../files/paths.js";
import type { Script } from "../model/transcript.js";
import type { Content, Files } from "../sandbox/mirror.js";

/**
 * The submission's folder with a case's files in its working directory. A case's file also replaces the student's own sample
 * of that name, wherever in the folders above the program might look for it. Only the entry is never replaced.
 */
export function folderForCase(
  own: Files,
  entry: string,
  given: Script["files"],
  toWrite: string[] = [],
  cwd: string = posix.dirname(entry),
): Files {
  if (toWrite.length + Object.keys(given).length === 0) return own;
  const files = new Map(own);
  // A copy that the student's own trial left behind is not what this run wrote.
  const written = toWrite.map((name) => posix.join(cwd, name).toLowerCase());
  for (const path of own.keys()) if (written.includes(path.toLowerCase())) files.delete(path);
  const folders = foldersAbove(entry);
  const byLowerCase = new Map([...own].map(([path, content]) => [path.toLowerCase(), content]));
  for (const [name, content] of Object.entries(given)) {
    // The copies that were made of a file share its content, and so are found by it.
    const samples = new Set<Content | undefined>(
      folders.map((folder) => byLowerCase.get(posix.join(folder, name).toLowerCase())),
    );
    for (const [path, each] of own) if (samples.has(each)) files.set(path, content);
    files.set(posix.join(cwd, name), content);
  }
  // Where letter case tells no files apart, the last one wins.
  files.delete(entry);
  return files.set(entry, own.get(entry) ?? "");
}

/** Reads what a run wrote in a folder. A link to a place outside its `home` counts as nothing. */
export function writtenFiles(folder: string, names: string[], home: string, hasProc: boolean): Record<string, Buffer> {
  const isOwn = (path: string): boolean => existsSync(path) && realpathSync(path).startsWith(realpathSync(home) + sep);
  const written: Record<string, Buffer> = {};
  for (const name of names.filter((each) => isOwn(join(folder, each)))) {
    const file = openSync(join(folder, name), constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      // A process that is still running may have put a link there meanwhile.
      if (fstatSync(file).isFile() && (!hasProc || isOwn(`/proc/self/fd/${file}`))) written[name] = readFileSync(file);
    } finally {
      closeSync(file);
    }
  }
  return written;
}
