// Makes a program of the instructor's driver and the student's functions or classes.
import { posix } from "node:path";
import { foldersAbove, nearestTo } from "../files/paths.js";
import { shipped } from "../languages/index.js";
import type { Source } from "../model/project.js";
import { copiesOf, type Folder, only, withGiven } from "./given.js";
import { familyOf, reachOf } from "./reach.js";

/** Where the driver belongs: beside the student's code, or above it if its imports spell out those folders. */
function baseOf(driver: Source, folder: Folder): string {
  const used = reachOf(driver, folder.sources).sources.find(({ isGiven }) => !isGiven);
  const [own] = used ? [used] : nearestTo(".", familyOf(driver, folder.sources)).filter(({ isGiven }) => !isGiven);
  const spelt = driver.outline.imports.flatMap(({ name, members }) => {
    const parts = name.replace(/\.([cm]?[jt]s|h|hpp)$/, "").split(/[./]/);
    // The last part names a folder only if a module is taken out of it.
    return members.includes(own?.stem ?? "") || own?.stem === "__init__" ? parts : parts.slice(0, -1);
  });
  return foldersAbove(own?.path ?? ".").find((path) => !spelt.includes(posix.basename(path))) ?? ".";
}

/** A driver that imports "../stack.js" was written for a folder of its own. */
function ownFolderOf(driver: Source): string {
  const steps = driver.outline.imports.map(({ name }) => name.split("/").filter((part) => part === "..").length);
  return shipped(driver)?.driverFolder?.(driver) ?? "tests/".repeat(Math.max(0, ...steps));
}

/** Students try their functions out in a main of their own, which the linker would not take beside the driver's. */
export function withoutOtherMains(entry: Source, sources: Source[]): Source[] {
  const offered = new Set(sources.flatMap(({ outline }) => (outline.mainAt ? [] : outline.defines)));
  const renamed = sources.map((source, index): Source => {
    const { mainAt, defines, repairs, traits } = source.outline;
    if (source === entry || !mainAt || defines.some((name) => offered.has(name))) return source;
    const repair = { ...mainAt, text: `unused_main_${index}` };
    const rest = new Set([...traits].filter((trait) => trait !== "starts"));
    return { ...source, outline: { ...source.outline, repairs: [...repairs, repair], traits: rest } };
  });
  const uses = [...reachOf(entry, renamed).uses.values()].flat();
  // A driver that includes the student's file may give its main another name itself, and then call it.
  const renamesMain = /#\s*define\s+main\b/.test(entry.text);
  const isLinked = (source: Source): boolean =>
    uses.some((use) => use.source === source && !(use.imported && renamesMain));
  return renamed.map((source, index) => (isLinked(source) ? source : (sources[index] ?? source)));
}

/** The student's folder with the provided code and the driver in it, and the driver as it lies there. */
export function withDriver(own: Folder, provided: Folder, driver: Source): { folder: Folder; entry: Source } {
  const copies = copiesOf(driver, driver, own);
  const rest = only(own, (path) => !copies.includes(path));
  const base = baseOf(driver, withGiven(rest, provided, "."));
  const entry = { ...driver, path: posix.join(base, ownFolderOf(driver), driver.path) };
  const { files, sources } = only(withGiven(rest, provided, base), (path) => path !== entry.path);
  return { folder: { files, sources: withoutOtherMains(entry, [entry, ...sources]) }, entry };
}
