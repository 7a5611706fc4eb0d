import { posix } from "node:path";
import { Ungradable } from "../model/errors.js";
import { languageNames } from "../model/language.js";
import type { Project, RawFile } from "../model/submission.js";
import { chooseEntry, type Expectations, plainName, programAt } from "./choose-program.js";
import { readSource, refersTo, type Source } from "./source-file.js";
import { isSource, withoutTxt } from "./unpack.js";

function commonFolder(paths: string[]): string {
  let folder = posix.dirname(paths[0] ?? ".");
  while (folder !== "." && !paths.every((path) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  return folder;
}

function publicJavaType({ code }: Source): string | undefined {
  let outermost = code;
  for (let before = ""; before !== outermost; outermost = outermost.replace(/\{[^{}]*\}/g, ";")) before = outermost;
  const declaration =
    /\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)/u;
  return declaration.exec(outermost)?.[1];
}

/** The name that a file builds under. A download's suffix goes only where the bare name is one that is looked for. */
function repairedName(source: Source, program: Source[], expected: Expectations): string {
  const { name, ext } = posix.parse(withoutTxt(source.path));
  if (source.language === "java") return `${publicJavaType(source) ?? source.stem}.java`;
  const isImportedAsIs = program.some((user) => user !== source && refersTo(user, { ...source, stem: name }));
  const isLookedFor = source !== program[0] || plainName(source.stem) === plainName(expected.programName ?? "");
  return (isLookedFor && !isImportedAsIs ? source.stem : name) + ext.toLowerCase();
}

function noSourceReason(files: RawFile[]): string {
  if (files.length === 0) return "There are no files in it.";
  const names = files.slice(0, 5).map(({ path }) => posix.basename(path));
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : "";
  const archives = names.some((name) => /\.(rar|7z|tar|t?gz)$/i.test(name)) ? " Only zip archives can be opened." : "";
  return `There is no source file in a supported language, only ${names.join(", ")}${more}.${archives}`;
}

/** Finds the one program among a student's files and repairs its packaging, in memory. */
export function projectOf(files: RawFile[], expected: Expectations): Project {
  const sources = files.filter(({ path }) => isSource(path)).map(readSource);
  if (sources.length === 0) throw new Ungradable(noSourceReason(files));
  const entry = chooseEntry(sources, expected);
  const language = entry.language ?? "c";
  if (expected.languages && !expected.languages.includes(language)) {
    const accepted = expected.languages.map((id) => languageNames[id]).join(", ");
    throw new Ungradable(`It is written in ${languageNames[language]}, and this assignment accepts only ${accepted}.`);
  }

  const program = programAt(entry, sources);
  const root = commonFolder(program.map(({ path }) => path));
  const notes: string[] = [];
  const originalPaths: Record<string, string> = {};
  const repaired = program.map((source) => {
    const name = repairedName(source, program, expected);
    const path = posix.join(posix.relative(root, posix.dirname(source.path)), name);
    originalPaths[path] = source.path;
    if (source.encoding) notes.push(`${source.path} was saved as ${source.encoding}, and was converted to UTF-8.`);
    if (name !== posix.basename(source.path)) notes.push(`${source.path} was graded under the name ${name}.`);
    return { path, text: source.text };
  });
  const unused = sources.filter((source) => !program.includes(source)).map(({ path }) => path);
  if (unused.length > 0) notes.push(`${entry.path} was graded. Not part of it: ${unused.slice(0, 10).join(", ")}.`);
  else if (root !== ".") notes.push(`The program was found in ${root}/.`);
  if (files.some(({ path }) => /\.(class|o|obj|exe|pyc|jar)$/i.test(path))) {
    notes.push("Old build output was ignored, and the program was built from its source.");
  }

  const beside = posix.dirname(entry.path);
  const data = files
    .filter(({ path, bytes }) => !isSource(path) && bytes.length > 0 && posix.dirname(path) === beside)
    .map(({ path, bytes }) => ({ path: posix.basename(path), bytes }));
  return { language, sources: repaired, entry: repaired[0]?.path ?? "", data, originalPaths, notes };
}
