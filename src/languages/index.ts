import { posix } from "node:path";
import { type LanguageId, languageIds } from "../model/language.js";
import { c } from "./c/index.js";
import { cpp } from "./cpp/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import type { Language } from "./language.js";
import { python } from "./python/index.js";
import { typescript } from "./typescript/index.js";

export const languages: Record<LanguageId, Language> = { python, java, c, cpp, javascript, typescript };

function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

/** The language of a file that can be a program or a part of one. A header has none of its own. */
export function languageOf(path: string): LanguageId | undefined {
  if (path.endsWith(".d.ts")) return undefined;
  return languageIds.find((id) => languages[id].extensions.includes(extensionOf(path)));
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
