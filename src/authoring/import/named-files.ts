// Reads what --provide, --solution and --starter name.
import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isCompiled } from "../../files/compiled.js";
import { isFolder, readTree } from "../../files/read.js";
import { isSource } from "../../languages/index.js";
import { UsageError } from "../../model/errors.js";
import type { Files, LeftOut } from "./found.js";

function locate(given: string, testFolder: string): string {
  const path = [given, join(testFolder, given)].find((each) => existsSync(each));
  if (!path)
    throw new UsageError(
      `There is nothing at ${given}${testFolder === "." ? "" : `, here or in ${testFolder}`}. Check the path.`,
    );
  return path;
}

export function filesAt(path: string, prefix = ""): Files {
  return isFolder(path) ? readTree(path, prefix) : { [basename(path)]: readFileSync(path) };
}

/** With `anyLanguage`, a program that has no source in a shipped language is whatever its folder holds. */
function sourcesAt(path: string, anyLanguage: boolean): [name: string, bytes: Buffer][] {
  const all = Object.entries(filesAt(path));
  const known = all.filter(([name]) => isSource(name));
  const sources =
    known.length === 0 && anyLanguage ? all.filter(([name]) => /^[^.].*\.(?!md$|txt$)\w+$/.test(name)) : known;
  if (sources.length === 0)
    throw new UsageError(
      `There is no source file in a supported language at ${path}. Name a source file, or a folder that has one.`,
    );
  return sources;
}

/** A folder stands for what it holds, unless it is a package or the tests import through its name. */
function prefixOf(path: string, tests: Files): string {
  const name = basename(resolve(path));
  const importLines = Object.entries(tests).flatMap(([each, bytes]) =>
    isSource(each) ? (String(bytes).match(/\b(import|from|include|require)\b.*/g) ?? []) : [],
  );
  const isImported = importLines.some((line) => line.split(/[^\w-]+/).includes(name));
  return isImported || existsSync(join(path, "__init__.py")) ? `${name}/` : "";
}

export function namedFiles(
  testFolder: string,
  tests: Files,
  provide: string[] = [],
  solutionPaths: string[] = [],
  anyLanguage = false,
): { provided: Files; solution: Files; compiled: LeftOut[] } {
  const named: ReturnType<typeof namedFiles> = { provided: {}, solution: {}, compiled: [] };
  for (const path of provide.map((given) => locate(given, testFolder))) {
    for (const [name, bytes] of Object.entries(filesAt(path, prefixOf(path, tests)))) {
      if (!isFolder(path) || !isCompiled(name, bytes)) named.provided[name] = bytes;
      else
        named.compiled.push({
          path: name,
          reason: "it is compiled code. If students are given it, name it on its own with --provide",
        });
    }
  }
  for (const path of solutionPaths.map((given) => locate(given, testFolder))) {
    const sources = sourcesAt(path, anyLanguage);
    if (sources.every(([, bytes]) => Object.values(named.provided).some((given) => given.equals(bytes))))
      throw new UsageError(
        `${path} is the solution, and --provide would give it to every student. Provide only the other files.`,
      );
    Object.assign(named.solution, Object.fromEntries(sources));
  }
  return named;
}

export function starterFiles(testFolder: string, paths: string[] = [], anyLanguage = false): Files {
  return Object.assign(
    {},
    ...paths.map((given) => sourcesAt(locate(given, testFolder), anyLanguage)).map(Object.fromEntries),
  );
}
