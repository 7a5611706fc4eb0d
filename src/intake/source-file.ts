import { posix } from "node:path";
import { decodeFile, withLineFeeds } from "../files/text.js";
import { isHeader, type LanguageId, languageOf } from "../model/language.js";
import type { RawFile } from "../model/submission.js";
import { withoutTxt } from "./unpack.js";

/** A source file as it was handed in, decoded, with what choosing a program needs to know of it. */
export interface Source {
  path: string;
  text: string;
  /** The text without comments, and in Java and C without strings. */
  code: string;
  /** Absent for a header. */
  language?: LanguageId;
  /** Its name without the extension, or what a download added to it. */
  stem: string;
  encoding?: string;
}

/** What browsers, Canvas and file managers add to a name that they have seen before. */
const copySuffix = /(\s*\(\d+\)|-\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| - Copy| copy( \d+)?)+$/i;

function codeOf(text: string, language: LanguageId | undefined): string {
  if (language === "python") return text.replace(/"""[\s\S]*?"""|'''[\s\S]*?'''|#.*/g, "");
  const keepsStrings = language !== "java";
  return text.replace(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\//g, (match) =>
    match.startsWith("/") ? " " : keepsStrings ? match : '""',
  );
}

export function readSource({ path, bytes }: RawFile): Source {
  const decoded = decodeFile(bytes);
  // Old editors end a file with Ctrl-Z.
  const text = withLineFeeds(decoded.text).replace(`${String.fromCharCode(26)}`, "");
  const named = languageOf(withoutTxt(path));
  const language = named === "c" && /#\s*include\s*<iostream>/.test(text) ? "cpp" : named;
  const stem = posix.parse(withoutTxt(path)).name.replace(copySuffix, "");
  return { path, text, code: codeOf(text, language), language, stem, encoding: decoded.encoding };
}

export function canStart({ language, code, path }: Source): boolean {
  if (language === "java") return /\bvoid\s+main\s*\(/.test(code);
  if (language === "c" || language === "cpp") return /\bmain\s*\([^;{)]*\)\s*(try\s*)?(->\s*int\s*)?\{/.test(code);
  return !isHeader(path);
}

export function javaTypesOf({ code }: Source): string[] {
  return [...code.matchAll(/\b(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)/gu)].map(
    ([, name = ""]) => name,
  );
}

function escaped(text: string): string {
  return text.replace(/[^\p{L}\d_]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Whether one file may need another. It errs towards yes. */
export function refersTo(user: Source, other: Source): boolean {
  const word = (name: string): string => `(?<![\\p{L}\\d_])${escaped(name)}(?![\\p{L}\\d_])`;
  if (user.language === "java") {
    const own = javaTypesOf(user);
    const [outermost] = javaTypesOf(other);
    const isCopy = outermost !== undefined && own.includes(outermost);
    return (
      !isCopy && javaTypesOf(other).some((name) => !own.includes(name) && new RegExp(word(name), "u").test(user.code))
    );
  }
  const name =
    other.stem === "__init__" || other.stem === "index" ? posix.basename(posix.dirname(other.path)) : other.stem;
  return new RegExp(`\\b(import|from|require|include)\\b.*${word(name)}`, "u").test(user.code);
}
