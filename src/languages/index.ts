import { posix } from "node:path";
import { type Commands, type LanguageId, languageIds, type Written } from "../model/language.js";
import type { RawFile } from "../model/submission.js";
import { c } from "./c/index.js";
import { languageGivenBy } from "./commands/index.js";
import { cpp } from "./cpp/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import type { BareLanguage, Language } from "./language.js";
import { python } from "./python/index.js";
import { typescript } from "./typescript/index.js";

export const languages: Record<LanguageId, Language> = { python, java, c, cpp, javascript, typescript };

/** Undefined for a language that is given by commands, which has no syntax tree. */
export function shipped({ language, commands }: Written): Language | undefined {
  const id = languageIds.find((each) => each === language);
  return id && !commands ? languages[id] : undefined;
}

export function languageFor(written: Written): BareLanguage {
  const language = written.commands ? languageGivenBy(written.commands) : shipped(written);
  if (!language) throw new Error(`there is no language called ${written.language}`);
  return language;
}

/** What reports call a language. */
export function nameOf(language: string): string {
  return shipped({ language })?.name ?? language;
}

function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

/** The language of a file that can be a program or a part of one. A header has none of its own. */
export function languageOf(path: string): LanguageId | undefined {
  if (path.endsWith(".d.ts")) return undefined;
  return languageIds.find((id) => languages[id].extensions.includes(extensionOf(path)));
}

/** What is known of a file's language, which for most files is nothing. */
export function descriptorOf(path: string): Partial<Language> {
  const id = languageOf(path);
  return id ? languages[id] : {};
}

/** The languages that a file could be a header of. */
export function headerLanguagesOf(path: string): LanguageId[] {
  return languageIds.filter((id) => languages[id].headerExtensions?.includes(extensionOf(path)));
}

/** Notepad and mail programs add ".txt" to a source file's name. */
export function withoutTxt(path: string): string {
  const bare = path.replace(/\.txt$/i, "");
  return languageOf(bare) ? bare : path;
}

/** Whether a file belongs to a library that was handed in, and so is not the student's own work. */
export function isInPackage(path: string): boolean {
  return path.split("/").includes("node_modules");
}

export function isSource(path: string): boolean {
  if (isInPackage(path)) return false;
  return languageOf(withoutTxt(path)) !== undefined || headerLanguagesOf(path).length > 0;
}

/** The first of an assignment's commands whose patterns fit a file's name, in any letter case and with any ".txt" added. */
export function commandsFor(path: string, all: Commands[] = []): Commands | undefined {
  const fits = (pattern: string): boolean =>
    new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}(\\.txt)?$`, "is").test(
      posix.basename(path),
    );
  return isInPackage(path) ? undefined : all.find(({ files }) => files.some(fits));
}

/** Marks the files that some commands claim. Those are read in that language, whatever else they could be. */
export function claimed<File extends RawFile>(files: File[], all?: Commands[]): File[] {
  return all ? files.map((file) => ({ ...file, commands: commandsFor(file.path, all) })) : files;
}

/** Whether a file is a source, in a shipped language or in one of these. */
export function isSourceWith(all: Commands[] | undefined, path: string): boolean {
  return isSource(path) || commandsFor(path, all) !== undefined;
}
