import { posix } from "node:path";
import { MissingFile, MissingLibrary } from "../../model/errors.js";
import { allSources, type Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { missingError } from "../missing.js";
import { misspelling, nearestName } from "../spelling.js";
import { words } from "../syntax.js";
import { missing } from "./missing.js";

const ofC =
  words(`stdio stdlib string math ctype stdbool time limits assert errno float inttypes locale signal stdarg stddef
  stdint wchar complex unistd pthread`);
const ofCpp =
  words(`iostream string vector algorithm iomanip fstream sstream map set unordered_map unordered_set array bitset
  chrono deque exception filesystem functional iterator limits list memory numeric optional queue random regex stack
  stdexcept string_view thread tuple utility variant bits/stdc++`);

function meantBy(name: string, isQuoted: boolean, isCpp: boolean): string | undefined {
  const headers = new Map([
    ...ofC.map((stem): [string, string] => [stem, `${stem}.h`]),
    ...(isCpp ? [...ofCpp, ...ofC.slice(0, -2).map((stem) => `c${stem}`)] : []).map((stem): [string, string] => [
      stem,
      stem.includes("/") ? `${stem}.h` : stem,
    ]),
  ]);
  const stem = name.trim().replace(/[.,]\w{0,3}$/, "");
  // In quotation marks, "stack.h" and "maths.h" are far more likely the student's own.
  const stems = [...headers.keys()].filter((each) => !isQuoted || /^(stdio|stdlib|iostream)$/.test(each));
  const meant = headers.get(stems.includes(stem) ? stem : (nearestName(stem, stems) ?? ""));
  return meant === name ? undefined : meant;
}

/** Says what a misspelt include was meant to be. Throws if a library or a file is missing instead. */
export function explainMissingHeader(output: string, project: Project): Problem | undefined {
  const [, gcc, clang] = /fatal error: (?:(.+): No such file|'(.+)' file not found)/.exec(output) ?? [];
  const unfound = (gcc ?? clang)?.toLowerCase();
  const includes = allSources(project).flatMap(({ outline, text, isGiven }) =>
    outline.imports
      .filter(({ name }) => name.toLowerCase() === unfound)
      .map(({ name, start }) => ({ name, isGiven, isQuoted: text[start - 1] === '"' })),
  );
  const [{ name, isQuoted } = { name: "", isQuoted: false }] = includes;
  // A path on the student's own computer is no library.
  if (!name || posix.isAbsolute(name) || name.includes(":")) return undefined;
  if (missing.libraries.test(name) || includes.some(({ isGiven }) => isGiven)) throw missingError(name, missing);
  const meant = meantBy(name, isQuoted, project.language === "cpp");
  if (meant) return misspelling(name, meant, `<${meant}>`);
  throw isQuoted ? new MissingFile(name) : new MissingLibrary(name);
}
