// Lays a test suite's folder over a student's, with the student's files where the suite looks for them.
import { posix } from "node:path";
import { isNamedAsSolution } from "../assignment/answers.js";
import { foldersAbove, isInside } from "../files/paths.js";
import { frameworkFile } from "../languages/c/test-runner.js";
import { languageFor, languages, shipped, withoutTxt } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import { Ungradable } from "../model/errors.js";
import { handedIn, type Source } from "../model/project.js";
import type { SuiteFolder } from "../model/start.js";
import type { RawFile } from "../model/submission.js";
import { withoutOtherMains } from "./drivers.js";
import { copiesOf, type Folder, only, withGiven } from "./given.js";
import { reachOf } from "./reach.js";
import { readSources } from "./source.js";

const manifest = /(^|\/)(package\.json|pom\.xml|build\.gradle(\.kts)?|pytest\.ini)$/;
const parsed = new WeakMap<RawFile[], Promise<Folder>>();

async function asGiven(source: Source): Promise<Source> {
  const { grammar, suites } = shipped(source) ?? {};
  const more = grammar && suites?.repairs ? await withTree(grammar, source.text, suites.repairs) : [];
  return { ...source, isGiven: true, outline: { ...source.outline, repairs: [...source.outline.repairs, ...more] } };
}

async function read(files: RawFile[]): Promise<Folder> {
  // A framework's own header is large, and holds nothing that we need to know.
  const own = await readSources(files.filter(({ path }) => !frameworkFile.test(path)));
  const added = Object.values(languages)
    .flatMap(
      ({ suites }) =>
        suites?.libraries?.(
          own,
          files.map(({ path }) => path),
        ) ?? [],
    )
    .map(({ path, text }) => ({ path, bytes: Buffer.from(text) }));
  return {
    files: [...files, ...added],
    sources: await Promise.all([...own, ...(await readSources(added))].map(asGiven)),
  };
}

/** A suite is parsed once for the whole class. */
export function readSuite({ files }: Pick<SuiteFolder, "files">): Promise<Folder> {
  const folder = parsed.get(files) ?? read(files);
  parsed.set(files, folder);
  return folder;
}

/** A header and its source share a stem, while a script may be in JavaScript or in TypeScript. */
const kindOf = (path: string): string => posix.extname(path).replace(/\.[cm]?[jt]s$/, ".js");

function isMeant(source: Source, expected: string): boolean {
  const stem = posix.parse(expected).name.toLowerCase();
  return (
    [source.stem, posix.parse(source.path).name].some((name) => name.toLowerCase() === stem) &&
    kindOf(source.path.replace(/(\.\w+)\.txt$/, "$1")) === kindOf(expected)
  );
}

/** What is left of two files' folders once their common end is taken off. */
function unsharedFolders(own: string, expected: string): { from: string; to: string } {
  const [from, to] = [own, expected].map((path) => path.split("/").slice(0, -1)) as [string[], string[]];
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from.length, to.length] = [from.length - 1, to.length - 1];
  return { from: posix.join(...from), to: posix.join(...to) };
}

/** The student's folder that stands for the suite's top, and the student's sources as they must lie in it. */
export function arranged(own: Folder, { expects }: SuiteFolder): { own: Folder; top: string } {
  // A language that finds a file by its content does not mind where it lies.
  const movable = own.sources.filter((source) => !shipped(source) || !source.outline.fileName);
  const pairs = expects.flatMap((path) =>
    movable.filter((source) => isMeant(source, path)).map((source) => unsharedFolders(source.path, path)),
  );
  const cost = ({ from, to }: { from: string; to: string }): number =>
    100 * (to.split("/").length + Number(to !== ".")) -
    10 * pairs.filter((other) => other.from === from).length +
    from.split("/").length;
  const [best] = pairs.toSorted((a, b) => cost(a) - cost(b));
  const holdsAll = (folder: string): boolean => own.files.every(({ path }) => isInside(path, folder));
  if (!best) return { own, top: foldersAbove(own.files[0]?.path ?? ".").find(holdsAll) ?? "." };

  const top = best.from;
  const liesAt = (source: Source, path: string): boolean =>
    isMeant(source, path) && source.path.replace(/\.\w+$/, "") === posix.join(top, path).replace(/\.\w+$/, "");
  const lacking = expects.filter((path) => !movable.some((source) => liesAt(source, path)));
  const loose = movable.filter((source) => isInside(source.path, top) && !expects.some((path) => liesAt(source, path)));
  const moves = new Map<string, string>();
  for (const source of loose) {
    const fitting = lacking.filter((path) => isMeant(source, path));
    // week-1.py is a download's copy of week.py only where the suite has no week-1.py.
    const wanted = fitting.find((path) => posix.basename(path) === posix.basename(source.path)) ?? fitting[0];
    const folder = wanted
      ? posix.dirname(wanted)
      : posix.join(best.to, posix.relative(top, posix.dirname(source.path)));
    const name = wanted
      ? posix.parse(wanted).name + posix.extname(withoutTxt(source.path))
      : posix.basename(source.path);
    const path = posix.join(top, folder, name);
    const isSettled = !wanted && expects.some((each) => isMeant(source, each));
    if (!isSettled && !own.files.some((file) => file.path === path) && ![...moves.values()].includes(path))
      moves.set(source.path, path);
  }
  const files = own.files.map((file) => ({ ...file, path: moves.get(file.path) ?? file.path }));
  const sources = own.sources.map((source) => {
    const path = moves.get(source.path);
    if (!path) return source;
    const name = posix.basename(path);
    const renamed =
      name === posix.basename(source.path) ? [] : [`${handedIn(source).path} was graded under the name ${name}.`];
    return {
      ...source,
      path,
      stem: posix.parse(path).name,
      original: handedIn(source),
      notes: [...(source.notes ?? []), ...renamed],
    };
  });
  return { own: { files, sources }, top };
}

/** The working directory: that of the project which a file of tests belongs to. */
export function rootOf(testFile: string, { files }: SuiteFolder): string {
  const projects = files.flatMap(({ path }) => (manifest.test(path) ? posix.dirname(path) : []));
  return foldersAbove(testFile).find((folder) => projects.includes(folder)) ?? ".";
}

/** The suite as one file of tests gets it: without the others, unless it imports them. */
function suiteFor(driver: Source, whole: Folder, suite: SuiteFolder): Folder {
  const imported = [...reachOf(driver, whole.sources).uses.values()].flat().filter((use) => use.imported);
  const folder = only(
    whole,
    (path) => !suite.testFiles.includes(path) || imported.some(({ source }) => source.path === path),
  );
  const [root, beside] = [rootOf(driver.path, suite), posix.dirname(driver.path)];
  // Tests may have been written to be started in their own folder.
  const data = folder.files
    .filter(({ path }) => isInside(path, beside) && !folder.sources.some((source) => source.path === path))
    .filter(({ path }) => !shipped(driver)?.suites?.settings.test(path))
    .map((file) => ({ ...file, path: posix.join(root, posix.relative(beside, file.path)) }));
  const needed = shipped(driver)?.suites?.needs?.(driver, root) ?? [];
  const more = [...data, ...needed.map(({ path, text }) => ({ path, bytes: Buffer.from(text) }))];
  return {
    ...folder,
    files: [...folder.files, ...more.filter(({ path }) => !whole.files.some((file) => file.path === path))],
  };
}

/** The student's folder with the suite and the provided code in it, and the file of tests as it lies there. */
export function withSuite(
  own: Folder,
  { whole, provided, suite, top }: { whole: Folder; provided: Folder; suite: SuiteFolder; top: string },
  driver: Source,
): { folder: Folder; entry: Source } {
  const given = suiteFor(driver, whole, suite);
  const moved = <File extends { path: string }>(file: File): File => ({ ...file, path: posix.join(top, file.path) });
  const places = [...whole.files, ...given.files].map(moved).map(({ path }) => path);
  const copies = whole.sources
    .filter(({ path, outline }) => outline.fileName || suite.testFiles.includes(path))
    .flatMap((source) => copiesOf({ path: posix.basename(source.path) }, source, own));
  const settings = (driver.commands ? Object.values(languages) : [shipped(driver)]).flatMap(
    (each) => each?.suites?.settings ?? [],
  );
  const isOwn = (path: string): boolean => !copies.includes(path) && !settings.some((pattern) => pattern.test(path));
  const rest = only(withGiven(only(own, isOwn), provided, top), (path) => !places.includes(path));
  const entry = moved(driver);
  rejectBorrowing(rest.sources, given.sources.map(moved));
  const sources = [entry, ...rest.sources, ...given.sources.map(moved)];
  return {
    folder: { files: [...rest.files, ...given.files.map(moved)], sources: withoutOtherMains(entry, sources) },
    entry,
  };
}

/** A program that calls on the solution with which the tests compare it would pass them all. */
function rejectBorrowing(own: Source[], suite: Source[]): void {
  const secrets = suite.filter(({ path }) => isNamedAsSolution(path));
  for (const source of secrets.length > 0
    ? own.filter(({ isGiven, outline }) => !isGiven && !outline.traits.has("tests"))
    : []) {
    const borrowed = languageFor(source)
      .uses(source, secrets, [source])
      .find(({ imported }) => imported);
    if (borrowed)
      throw new Ungradable(
        `${handedIn(source).path} uses the tests' own ${posix.basename(borrowed.source.path)}, so a person must look at it.`,
      );
  }
}

/** pytest loads these by itself. */
export function loadedBefore(entry: Source, sources: Source[]): Source[] {
  const paths = foldersAbove(entry.path).map((folder) => posix.join(folder, "conftest.py"));
  return sources.filter(({ isGiven, path }) => isGiven && paths.includes(path));
}

/** The sources that run with a file of tests, though it does not import them. */
export function usedBesides(entry: Source, { sources }: Folder, { expects }: SuiteFolder): Source[] {
  const own = sources.filter(({ isGiven }) => !isGiven);
  if (entry.commands) return own;
  const loaded = loadedBefore(entry, sources);
  const reached = reachOf(entry, sources, loaded).sources;
  if (reached.some(({ isGiven }) => !isGiven)) return loaded;
  // Tests may start a program by its file's name.
  const isNamed = ({ path }: Source): boolean => reached.some(({ text }) => text.includes(posix.basename(path)));
  return [...loaded, ...own.filter((source) => isNamed(source) && expects.some((path) => isMeant(source, path)))];
}
