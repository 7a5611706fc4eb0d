// Puts the instructor's code into a student's folder.
import { posix } from "node:path";
import { cleanPath } from "../languages/resolve.js";
import type { Source } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import { readSources } from "./source.js";

/** Some files, with the sources among them parsed. */
export interface Folder {
  files: RawFile[];
  sources: Source[];
}

const parsed = new WeakMap<RawFile[], Promise<Folder>>();

/** The instructor's files are parsed once for the whole class. */
export function readGiven(files: RawFile[] = []): Promise<Folder> {
  const folder =
    parsed.get(files) ??
    readSources(files).then((sources) => ({ files, sources: sources.map((source) => ({ ...source, isGiven: true })) }));
  parsed.set(files, folder);
  return folder;
}

export function only({ files, sources }: Folder, wanted: (path: string) => boolean): Folder {
  return { files: files.filter(({ path }) => wanted(path)), sources: sources.filter(({ path }) => wanted(path)) };
}

/** The paths of the student's own copies of a file, under whatever name a download gave them. */
export function copiesOf({ path }: { path: string }, given: Source | undefined, folder: Folder): string[] {
  const isSo = (other: string): boolean => `/${other}`.toLowerCase().endsWith(`/${path}`.toLowerCase());
  if (!given) return folder.files.map((file) => file.path).filter(isSo);
  const { fileName, namespace } = given.outline;
  return folder.sources
    .filter(({ outline }) => outline.namespace === namespace)
    .filter((own) => (fileName ? own.outline.fileName === fileName : isSo(own.path) || isSo(cleanPath(own))))
    .map((own) => own.path);
}

/** The folder with the instructor's files in `base`, and in the place of each of the student's own copies but `entry`. */
export function withGiven(folder: Folder, given: Folder, base: string, entry?: string): Folder {
  let result = folder;
  for (const file of given.files) {
    const source = given.sources.find(({ path }) => path === file.path);
    const copies = copiesOf(file, source, folder);
    if (entry !== undefined && copies.includes(entry)) continue;
    const beside = copies.map((path) => posix.join(posix.dirname(path), posix.basename(file.path)));
    // A language that finds a file by its content must not find it twice.
    const isPlaced = source?.outline.fileName && copies.length > 0;
    const places = [...new Set([...(isPlaced ? [] : [posix.join(base, file.path)]), ...beside])];
    const { files, sources } = only(result, (path) => !copies.includes(path) && !places.includes(path));
    result = {
      files: [...files, ...places.map((path) => ({ ...file, path }))],
      sources: [...sources, ...(source ? places.map((path) => ({ ...source, path })) : [])],
    };
  }
  return result;
}
