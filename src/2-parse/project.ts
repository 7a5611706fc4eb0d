import { posix } from "node:path";
import { foldersAbove } from "../files/paths.js";
import { languages } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import type { Project, Source } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import { wordsOfBuildFiles } from "./build-files.js";
import { chooseEntry, type Expectations } from "./choose-entry.js";
import { addFilesFromAbove, addWindowsSpellings, dropStepsOutOfBuildFolder } from "./data-files.js";
import { familyOf, reachOf } from "./reach.js";
import { readSources } from "./source.js";
import { type PlacedSource, placeSource } from "./working-copy.js";

const namesShown = 10;

function noSourceReason(files: RawFile[]): string {
  if (files.length === 0) return "There are no files in it.";
  const names = files.slice(0, 5).map(({ path }) => posix.basename(path));
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : "";
  const archives = names.some((name) => /\.(rar|7z|tar|t?gz)$/i.test(name)) ? " Only zip archives can be opened." : "";
  return `There is no source file in a supported language, only ${names.join(", ")}${more}.${archives}`;
}

function rejectOtherLanguage({ language }: Source, { languages: accepted }: Expectations): void {
  if (!accepted || accepted.includes(language)) return;
  const names = accepted.map((id) => languages[id].name).join(", ");
  throw new Ungradable(`It is written in ${languages[language].name}, and this assignment accepts only ${names}.`);
}

/** What the report says of the folder as a whole. */
function folderNotes(handedIn: RawFile[], entry: Source, unused: Source[], leftOut: string[]): string[] {
  const list = (paths: string[]): string => paths.slice(0, namesShown).join(", ");
  const notes: string[] = [];
  if (unused.length > 0)
    notes.push(`${entry.path} was started. The folder also holds ${list(unused.map(({ path }) => path))}.`);
  else if (entry.path.includes("/")) notes.push(`The program was found in ${posix.dirname(entry.path)}/.`);
  if (handedIn.some((file) => file.leftOut === "build-output"))
    notes.push("Old build output was ignored, and the program was built from its source.");
  if (leftOut.length > 0) notes.push(`Left out, since the folder is past the size limit: ${list(leftOut)}.`);
  return notes;
}

/** Parses a submission, finds the file that starts it, and makes a repaired copy of the whole folder in memory. */
export async function parse(handedIn: RawFile[], expected: Expectations): Promise<Project> {
  const all = await readSources(handedIn);
  if (all.length === 0) throw new Ungradable(noSourceReason(handedIn));
  const buildWords = wordsOfBuildFiles(handedIn);
  const entry = chooseEntry(all, expected, buildWords);
  rejectOtherLanguage(entry, expected);
  const reach = reachOf(entry, all);
  const unused = all.filter((source) => !reach.sources.includes(source));

  // Where two copies of a file come to have one name, the one that the program uses keeps it.
  const byPath = new Map<string, PlacedSource>();
  for (const source of [...reach.sources, ...familyOf(entry, unused)]) {
    const placed = placeSource(source, reach, expected);
    if (!byPath.has(placed.source.path)) byPath.set(placed.source.path, placed);
  }
  const isUsed = ({ source }: PlacedSource): boolean => reach.sources.some(({ path }) => path === source.handedInAs);
  const used = [...byPath.values()].filter(isUsed);
  const sources = used.map(({ source }) => source);
  const [start] = sources;
  if (!start) throw new Error("the entry has no place in the working copy");

  const family = new Set(familyOf(entry, all).map(({ path }) => path));
  const handedInPaths = new Set(handedIn.map(({ path }) => path));
  const isInDataZip = (path: string): boolean => foldersAbove(path).some((folder) => handedInPaths.has(folder));
  const files = new Map([
    ...handedIn.flatMap(({ path, bytes, leftOut }) =>
      leftOut || family.has(path) || isInDataZip(path) ? [] : [[path, bytes] as const],
    ),
    ...[...byPath].map(([path, { bytes }]) => [path, bytes] as const),
  ]);
  addFilesFromAbove(files, start.path);
  const dataNotes = [...addWindowsSpellings(files, sources), ...dropStepsOutOfBuildFolder(files, sources)];
  const leftOut = handedIn.filter((file) => file.leftOut === "past-limit").map(({ path }) => path);
  return {
    language: entry.language,
    entry: start,
    sources,
    others: [...byPath.values()].filter((placed) => !isUsed(placed)).map(({ source }) => source),
    files,
    buildWords,
    leftOut,
    notes: [
      ...new Set(used.flatMap(({ notes }) => notes)),
      ...dataNotes,
      ...folderNotes(handedIn, entry, unused, leftOut),
    ],
  };
}
