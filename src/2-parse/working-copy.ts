import { posix } from "node:path";
import { foldersAbove, isInside } from "../files/paths.js";
import { isInPackage, isSource, withoutTxt } from "../languages/index.js";
import { megabyte } from "../model/limits.js";
import type { ProjectSource, Repair, Source } from "../model/project.js";
import { type Expectations, plainName } from "./choose-entry.js";
import type { Reach } from "./reach.js";

/** How much may be copied into the working directory from the folders above it. */
const maxCopiedBytes = 32 * megabyte;

/** The name that a source builds under. A download's suffix goes only where the bare name is one that is looked for. */
function fileNameOf(source: Source, { sources, uses }: Reach, expected: Expectations): string {
  const { name, ext } = posix.parse(withoutTxt(source.path));
  const lookedFor = [...uses.values()].flat().find((use) => use.source === source);
  const isHandoutName = source === sources[0] && plainName(source.stem) === plainName(expected.programName ?? "");
  // A file that is imported under its own name must keep it, even with its extension in capitals.
  if (!source.outline.fileName && lookedFor?.imported) return lookedFor.fileName ?? posix.basename(source.path);
  return source.outline.fileName ?? (isHandoutName ? source.stem : name) + ext.toLowerCase();
}

function repaired(text: string, repairs: Repair[]): string {
  let result = text;
  for (const { start, end, text: replacement } of repairs.toSorted((a, b) => b.start - a.start))
    result = result.slice(0, start) + replacement + result.slice(end);
  return result;
}

/** A source as it goes into the working copy. */
export interface PlacedSource {
  source: ProjectSource;
  bytes: Buffer;
  notes: string[];
}

export function placeSource(source: Source, reach: Reach, expected: Expectations): PlacedSource {
  const name = fileNameOf(source, reach, expected);
  const ownUses = reach.uses.get(source) ?? [];
  const pathRepairs = ownUses.flatMap(({ repair }) => repair ?? []);
  // An include of the student's own file, in whatever brackets, is not a system header to be put in lower case.
  const isOwnInclude = ({ start }: Repair): boolean =>
    source.outline.imports.some(
      (each) =>
        each.start === start &&
        ownUses.some(
          (use) => posix.basename(use.source.path).toLowerCase() === each.name.split(/[/\\]/).at(-1)?.toLowerCase(),
        ),
    );
  const repairs = [...pathRepairs, ...source.outline.repairs.filter((repair) => !isOwnInclude(repair))];
  return {
    source: {
      ...source,
      path: posix.join(posix.dirname(source.path), name),
      handedInAs: source.path,
      eager: reach.eager.has(source),
      imported: [...reach.uses.values()].flat().some((use) => use.source === source && use.imported),
    },
    bytes: Buffer.from(repaired(source.text, repairs)),
    notes: [
      ...(source.encoding ? [`${source.path} was saved as ${source.encoding}, and was converted to UTF-8.`] : []),
      ...(name !== posix.basename(source.path) ? [`${source.path} was graded under the name ${name}.`] : []),
      ...repairs.flatMap(({ note }) => note ?? []),
    ],
  };
}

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
