import { posix } from "node:path";
import { foldersAbove } from "../files/paths.js";
import { handedIn, type Project, type Source } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import { wordsOfBuildFiles } from "./build-files.js";
import type { Expectations } from "./choose-entry.js";
import {
  addFilesFromAbove,
  addWindowsSpellings,
  dropNamesThatWindowsRefuses,
  dropStepsOutOfBuildFolder,
} from "./data-files.js";
import type { Folder } from "./given.js";
import { familyOf, reachOf } from "./reach.js";
import { type PlacedSource, placeSource } from "./working-copy.js";

const namesShown = 10;

function list(paths: string[]): string {
  return paths.slice(0, namesShown).join(", ");
}

/** Says which file was started, where that is not plain. */
function entryNotes(entry: Source, unused: Source[]): string[] {
  const others = unused.flatMap((source) => (source.isGiven ? [] : handedIn(source).path));
  if (others.length > 0) return [`${handedIn(entry).path} was started. The folder also holds ${list(others)}.`];
  return entry.path.includes("/") ? [`The program was found in ${posix.dirname(entry.path)}/.`] : [];
}

/** What the report says of the folder as a whole. */
function folderNotes(raw: RawFile[], leftOut: string[]): string[] {
  const notes: string[] = [];
  if (raw.some((file) => file.leftOut === "build-output"))
    notes.push("Old build output was ignored, and the program was built from its source.");
  if (leftOut.length > 0) notes.push(`Left out, since the folder is past the size limit: ${list(leftOut)}.`);
  return notes;
}

/** Makes a repaired copy of a whole folder in memory, as the program that one of its files starts. */
export function assemble(
  { files: raw, sources: all }: Folder,
  entry: Source,
  expected: Expectations,
  others?: Source[],
): Project {
  const reach = reachOf(entry, all, others);
  const unused = all.filter((source) => !reach.sources.includes(source));

  // Where two copies of a file come to have one name, the one that the program uses keeps it.
  const byPath = new Map<string, PlacedSource>();
  for (const source of [...reach.sources, ...familyOf(entry, unused)]) {
    const placed = placeSource(source, reach, expected);
    if (!byPath.has(placed.source.path)) byPath.set(placed.source.path, placed);
  }
  const isUsed = ({ source }: PlacedSource): boolean =>
    reach.sources.some((each) => handedIn(each).path === source.handedInAs);
  const used = [...byPath.values()].filter(isUsed);
  const sources = used.map(({ source }) => source);
  const [start] = sources;
  if (!start) throw new Error("the entry has no place in the working copy");

  const family = new Set(familyOf(entry, all).map(({ path }) => path));
  const rawPaths = new Set(raw.map(({ path }) => path));
  const isInDataZip = (path: string): boolean => foldersAbove(path).some((folder) => rawPaths.has(folder));
  const files = new Map([
    ...raw.flatMap(({ path, bytes, leftOut }) =>
      leftOut || family.has(path) || isInDataZip(path) ? [] : [[path, bytes] as const],
    ),
    ...[...byPath].map(([path, { bytes }]) => [path, bytes] as const),
  ]);
  dropNamesThatWindowsRefuses(files);
  addFilesFromAbove(files, start.path);
  const dataNotes = [...addWindowsSpellings(files, sources), ...dropStepsOutOfBuildFolder(files, sources)];
  const leftOut = raw.filter((file) => file.leftOut === "past-limit").map(({ path }) => path);
  return {
    language: entry.language,
    entry: start,
    sources,
    others: [...byPath.values()].filter((placed) => !isUsed(placed)).map(({ source }) => source),
    files,
    buildWords: wordsOfBuildFiles(raw),
    leftOut,
    notes: [
      ...new Set(used.flatMap(({ source, notes }) => (source.isGiven ? [] : notes))),
      ...dataNotes,
      ...(expected.starts ? [] : entryNotes(entry, unused)),
      ...folderNotes(raw, leftOut),
    ],
  };
}
