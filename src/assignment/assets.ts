// The files outside cases/ that assignment.yaml names: provided code, unit tests and checkers.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isInside } from "../files/paths.js";
import { isFolder, readIfThere, readTree } from "../files/read.js";
import type { KeyPath } from "../files/yaml.js";
import { claimed, isSourceWith } from "../languages/index.js";
import type { ProvidedFile } from "../model/start.js";
import type { RawFile } from "../model/submission.js";
import { commandsIn } from "./commands.js";
import type { SettingsFile } from "./settings.js";
import type { Settings } from "./settings-schema.js";
import { listingFile } from "./suite-listing.js";

/** By their paths in the assignment's folder. */
export type Assets = Record<string, Buffer>;

export function tidyPath(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
}

/** Each path that the settings name, with the key that names it. */
function pathsIn({
  provided = [],
  unitTests = [],
  suite,
  compare,
  rubric = [],
  cases = {},
}: Settings): [KeyPath, string][] {
  const comparisons: [KeyPath, Settings["compare"]][] = [
    [[], compare],
    ...rubric.map((item, index): [KeyPath, Settings["compare"]] => [["rubric", index], item.compare]),
    ...Object.entries(cases).map(([key, each]): [KeyPath, Settings["compare"]] => [["cases", key], each.compare]),
  ];
  return [
    ...provided.map((path, index): [KeyPath, string] => [["provided", index], path]),
    ...unitTests.map((path, index): [KeyPath, string] => [["unitTests", index], path]),
    ...[suite ?? []].flat().map((path): [KeyPath, string] => [["suite"], path]),
    ...comparisons.flatMap(([key, each]): [KeyPath, string][] => {
      const path = typeof each === "object" ? (each.program ?? each.function) : undefined;
      return path === undefined ? [] : [[[...key, "compare"], path]];
    }),
  ];
}

export function readAssets(folder: string, { settings, errorAt }: SettingsFile): Assets {
  const assets: Assets = {};
  const solution = settings.solution && tidyPath(settings.solution);
  const overlap = (a: string, b: string): boolean => isInside(a, b) || isInside(b, a);
  for (const [key, given] of pathsIn(settings)) {
    const path = tidyPath(given);
    const place = join(folder, path);
    if (/^(\.\.?|cases|files)(\/|$)|^\/|:/.test(path))
      throw errorAt(key, "expected a place in the assignment's folder, outside cases/ and files/");
    if (!existsSync(place)) throw errorAt(key, `there is nothing at ${place}`);
    if (solution && overlap(path, solution))
      throw errorAt(key, "expected a place apart from the solution, since students are given it");
    if (key[0] === "suite" && !isFolder(place)) throw errorAt(key, "expected a folder");
    if (
      key[0] === "provided" &&
      [settings.suite ?? [], settings.unitTests ?? []].flat().some((each) => overlap(path, tidyPath(each)))
    )
      throw errorAt(key, "expected a place apart from the unit tests");
    if (isFolder(place)) Object.assign(assets, readTree(place, `${path}/`));
    else assets[path] = readFileSync(place);
  }
  const listing = settings.suite && readIfThere(join(folder, listingFile));
  return listing ? { ...assets, [listingFile]: listing } : assets;
}

/** The assets that some settings name. */
export function assetsNamedIn(settings: Settings, assets: Assets): Assets {
  const paths = [...pathsIn(settings).map(([, path]) => tidyPath(path)), ...(settings.suite ? [listingFile] : [])];
  return Object.fromEntries(Object.entries(assets).filter(([name]) => paths.some((path) => isInside(name, path))));
}

/** A file under its bare name, or a folder's files under their paths within it. */
export function assetsAt(assets: Assets, given: string): RawFile[] {
  const place = tidyPath(given);
  return Object.entries(assets)
    .filter(([path]) => isInside(path, place))
    .map(([path, bytes]) => ({ path: path === place ? posix.basename(path) : path.slice(place.length + 1), bytes }));
}

/** The declared files, and the sources that every case is given, since a program may need those to build. */
export function providedFiles(settings: Settings, assets: Assets, shared: Assets): ProvidedFile[] {
  const commands = commandsIn(settings);
  const declared = (settings.provided ?? []).flatMap((path) => assetsAt(assets, path));
  const isNew = (path: string): boolean => isSourceWith(commands, path) && !declared.some((file) => file.path === path);
  const data = Object.entries(shared).flatMap(([path, bytes]) => (isNew(path) ? { path, bytes, isData: true } : []));
  return claimed([...declared, ...data], commands);
}
