import { posix } from "node:path";
import type { AnyAssignment } from "../model/assignment.js";
import { Ungradable } from "../model/errors.js";
import { isHeader } from "../model/language.js";
import { canStart, javaTypesOf, refersTo, type Source } from "./source-file.js";

export type Expectations = Pick<AnyAssignment, "language" | "languages" | "programName">;

const testName =
  /^(test|check|run_?tests?|grade|autograde)|(_test|Test|_spec|\.test|\.spec|\.config)s?$|^(conftest|setup|tester|tempCodeRunnerFile)$/;
const sideFolder = /(^|\/)(tests?|old|backups?|bak|archive|examples?|starter|out|bin|build|dist|target)\//i;
const readsInput =
  /\binput\s*\(|stdin|System\.in|\b(scanf|cin|getchar|gets|fileinput)\b|(readFileSync|readSync|open)\(\s*0/;

export function plainName(name: string): string {
  return name.replace(/[^\p{L}\d]/gu, "").toLowerCase();
}

function familyOf({ language }: Source): string {
  return language === undefined || language === "cpp" ? "c" : language;
}

/** The linker, not an include, ties C files together: one belongs if it defines a function that is still missing. */
function linksTo(user: Source, other: Source, chosen: Source[]): boolean {
  const definition = /\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{/g;
  const definedIn = ({ code }: Source): string[] => [...code.matchAll(definition)].map(([, name = ""]) => name);
  const known = new Set(chosen.flatMap(definedIn));
  const isWanted = (name: string): boolean => !known.has(name) && new RegExp(`\\b${name}\\s*\\(`).test(user.code);
  return definedIn(other).some(isWanted) || (/\bextern\b/.test(user.code) && definedIn(other).length === 0);
}

/** The program that starts at a file: that file first, then all that it needs, the nearest copy of each. */
export function programAt(entry: Source, sources: Source[]): Source[] {
  const folder = posix.dirname(entry.path);
  const distance = ({ path }: Source): number => posix.relative(folder, path).split("/").length;
  const others = sources
    .filter((source) => source !== entry && familyOf(source) === familyOf(entry))
    .sort((a, b) => distance(a) - distance(b) || a.path.length - b.path.length);
  const identity = (source: Source): string =>
    source.language === "java"
      ? (javaTypesOf(source)[0] ?? source.path)
      : source.stem === "__init__"
        ? source.path
        : source.stem + posix.extname(source.path);
  const chosen = [entry];
  for (const user of chosen) {
    for (const other of others) {
      const isLinked = familyOf(other) === "c" && !isHeader(other.path) && linksTo(user, other, chosen);
      const isRival = familyOf(other) === "c" && canStart(other);
      if (isRival || chosen.some((source) => identity(source) === identity(other))) continue;
      if (isLinked || refersTo(user, other)) chosen.push(other);
    }
  }
  return chosen;
}

/** Picks the file that starts the student's program. Each test only narrows the field; a tie is never guessed. */
export function chooseEntry(sources: Source[], expected: Expectations): Source {
  const isNamed = ({ stem }: Source): boolean => plainName(stem) === plainName(expected.programName ?? "\0");
  const tests: ((source: Source, field: Source[]) => boolean)[] = [
    canStart,
    ({ text }) => text.trim() !== "",
    ({ language }) => !expected.languages || (language !== undefined && expected.languages.includes(language)),
    // What a TypeScript compiler left behind.
    ({ language, stem }, field) =>
      language !== "javascript" || !field.some((other) => other.language === "typescript" && other.stem === stem),
    ({ path }) => !sideFolder.test(path),
    (source) => isNamed(source) || !testName.test(source.stem),
    (source) => programAt(source, sources).some(({ code }) => readsInput.test(code)),
    isNamed,
    (source, field) =>
      !field.some((other) => other !== source && other.language === source.language && refersTo(other, source)),
    ({ language }) => language === expected.language,
    (source, field) => field.find(({ text }) => text === source.text) === source,
  ];
  let field = sources.filter(({ language }) => language !== undefined);
  for (const test of tests) {
    const narrowed = field.length > 1 ? field.filter((source) => test(source, field)) : field;
    if (narrowed.length > 0) field = narrowed;
  }
  const [entry] = field;
  if (!entry) throw new Ungradable("There are only header files, and no program.");
  // Where nothing has a main function there is nothing to guess: the build will say so.
  if (field.length > 1 && canStart(entry)) {
    const paths = field.slice(0, 5).map(({ path }) => path);
    throw new Ungradable(`More than one file could be the program: ${paths.join(", ")}. Keep only the one to grade.`);
  }
  return entry;
}
