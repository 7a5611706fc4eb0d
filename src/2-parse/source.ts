import { posix } from "node:path";
import { decodeFile, withLineFeeds } from "../files/text.js";
import { outlineOf } from "../languages/commands/sources.js";
import { headerLanguagesOf, isInPackage, isSource, languageOf, languages, withoutTxt } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import { type Commands, type LanguageId, languageIds } from "../model/language.js";
import type { Source } from "../model/project.js";
import type { RawFile } from "../model/submission.js";

/** What browsers, Canvas and file managers add to a name that they have seen before. */
const copySuffix = /(\s*\(\d+\)|-\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| - Copy| copy( \d+)?)+$/i;
/** Old editors end a file with it. */
const controlZ = String.fromCharCode(26);

async function readSource(file: RawFile, given: LanguageId | Commands): Promise<Source> {
  const { text: decoded, encoding, hasMark } = decodeFile(file.bytes);
  const text = withLineFeeds(decoded).replace(controlZ, "");
  const stem = posix.parse(file.path.replace(/(\.[^./]+)\.txt$/i, "$1")).name.replace(copySuffix, "");
  const savedAs = encoding !== "UTF-8" ? encoding : hasMark ? "UTF-8 with a byte order mark" : undefined;
  const read = { path: file.path, text, stem, encoding: savedAs };
  if (typeof given !== "string")
    return { ...read, language: given.name, commands: given, outline: outlineOf(file.path, text) };
  const outline = await withTree(languages[given].grammar, text, (root) => languages[given].outline(root, stem));
  return outline.language ? readSource(file, outline.language) : { ...read, language: given, outline };
}

/** The language of a file that has no extension, and names its interpreter in its first line. */
function scriptLanguageOf({ path, bytes }: RawFile): LanguageId | undefined {
  const [firstLine = ""] =
    posix.extname(path) === "" && !isInPackage(path) ? bytes.toString("utf8", 0, 100).split("\n") : [];
  const words = firstLine.startsWith("#!") ? firstLine.split(/[\s/]/) : [];
  return languageIds.find((id) => languages[id].interpreters?.some((name) => words.includes(name)));
}

/** Decodes and parses every source file of a submission. */
export async function readSources(files: RawFile[]): Promise<Source[]> {
  const present = new Set(files.filter(({ path }) => isSource(path)).map(({ path }) => languageOf(withoutTxt(path))));
  const sources: Source[] = [];
  for (const file of files.filter((each) => each.commands || isSource(each.path) || scriptLanguageOf(each))) {
    // A header is read as the last of its languages that the folder holds, since that one's grammar takes in the others.
    const asHeader = headerLanguagesOf(file.path);
    const language =
      file.commands ??
      languageOf(withoutTxt(file.path)) ??
      asHeader.findLast((id) => present.has(id)) ??
      asHeader[0] ??
      scriptLanguageOf(file);
    if (language) sources.push(await readSource(file, language));
  }
  return sources;
}

export function isHeader({ path, commands }: Source): boolean {
  return !commands && headerLanguagesOf(path).length > 0;
}
