import { builtinModules } from "node:module";
import { posix } from "node:path";
import { MissingFile, MissingLibrary } from "../../model/errors.js";
import { allSources, type Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { misspelling, nearestName } from "../spelling.js";
import { missing } from "./missing.js";
import { isRelative } from "./outline.js";
import { packagesOf, standIns } from "./packages.js";

const standardNames = [...builtinModules.filter((name) => !name.startsWith("_")), ...standIns];

/** Says what a misspelt import was meant to be. Throws if a package or a file is missing instead. */
export function explainMissingImport(error: string, project: Project): Problem | undefined {
  const [, named, builtIn] = /Cannot find (?:module|package) '(.+?)'|No such built-in module: (\S+)/.exec(error) ?? [];
  const unfound = (named ?? builtIn)?.replaceAll("\\", "/");
  if (!unfound) return undefined;
  const sources = allSources(project);
  const imports = sources.flatMap((source) => source.outline.imports.map((each) => ({ ...each, source })));
  const ownFileFor = (name: string): string | undefined =>
    sources.find(({ stem }) => stem.toLowerCase() === posix.parse(name).name.toLowerCase())?.path;

  const library = packagesOf(project).find((name) => `${unfound}/`.startsWith(`${name}/`));
  if (!library) {
    // An ES module's error has the path that the import leads to.
    const own = imports.filter(
      (each) =>
        isRelative(each) && [each.name, posix.join(posix.dirname(each.source.path), each.name)].includes(unfound),
    );
    if (own[0] && !own.some(({ source }) => source.isGiven) && !ownFileFor(unfound)) throw new MissingFile(own[0].name);
    return undefined;
  }
  const { name = "", line, source } = imports.find((each) => `${each.name}/`.startsWith(`${library}/`)) ?? {};
  if (!source || source.isGiven || missing.libraries.test(library)) throw new MissingLibrary(library);
  const ownFile = ownFileFor(name);
  const meant =
    ownFile && ownFile !== source.path
      ? `./${posix.relative(posix.dirname(source.path), ownFile)}`
      : nearestName(name.replace(/^node:/, ""), standardNames);
  if (meant) return { ...misspelling(name, meant), file: source.handedInAs, line };
  throw /\.[cm]?[jt]s$/.test(name) ? new MissingFile(name) : new MissingLibrary(library);
}
