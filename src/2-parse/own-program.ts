import { posix } from "node:path";
import { nameOf } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import type { Project, Source } from "../model/project.js";
import { assemble } from "./assemble.js";
import { wordsOfBuildFiles } from "./build-files.js";
import { chooseEntry, type Expectations } from "./choose-entry.js";
import { withDriver } from "./drivers.js";
import { type Folder, only, withGiven } from "./given.js";
import { reachOf } from "./reach.js";

export function rejectOtherLanguage({ language }: Source, { languages: accepted }: Expectations): void {
  if (!accepted || accepted.includes(language)) return;
  const names = accepted.map(nameOf).join(", ");
  throw new Ungradable(`It is written in ${nameOf(language)}, and this assignment accepts only ${names}.`);
}

/** The student's own program, with the provided code. `mayStart` narrows the files that could start it. */
export function ownProgram(
  own: Folder,
  provided: Folder,
  expected: Expectations,
  mayStart: (source: Source) => boolean = () => true,
): Project {
  const isCode = (path: string): boolean => !expected.provided?.find((file) => file.path === path)?.isData;
  const code = only(provided, isCode);
  const { sources } = withGiven(own, code, ".");
  if (sources.every(({ isGiven }) => isGiven))
    throw new Ungradable("It holds only the code that was provided. Hand in your own files too.");
  // The instructor may provide the main program, and leave its parts to the students.
  const drivesOwnCode = (source: Source): boolean =>
    source.outline.traits.has("starts") && reachOf(source, sources).sources.some(({ isGiven }) => !isGiven);
  const canStart = (source: Source): boolean => mayStart(source) && (!source.isGiven || drivesOwnCode(source));
  const chosen = chooseEntry(sources, expected, wordsOfBuildFiles(own.files), canStart);
  rejectOtherLanguage(chosen, expected);
  const main = chosen.isGiven && code.sources.find(({ text }) => text === chosen.text);
  if (!main) return assemble(withGiven(own, provided, posix.dirname(chosen.path), chosen.path), chosen, expected);
  const { folder, entry } = withDriver(own, provided, main);
  return assemble(folder, entry, expected);
}
