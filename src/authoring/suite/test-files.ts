// Says which of a folder's files a framework is to be asked about, and which files those tests leave to students.
import { posix } from "node:path";
import { isFrameworkSetting } from "../../assignment/visible-suite.js";
import { foldersAbove } from "../../files/paths.js";
import { textOfFile } from "../../files/text.js";
import { frameworkFile } from "../../languages/c/test-runner.js";
import { descriptorOf, isSource, shipped } from "../../languages/index.js";
import type { Source } from "../../model/project.js";
import type { RawFile } from "../../model/submission.js";
import type { TestFile } from "./ask.js";

/** A repository may hold several versions of the program, each in a folder that no test knows of. */
const versionFolder = /^(.*\/)?(sol(ution|n)?s?|starter[\w-]*|skeleton|submissions?|student|reference|answers?)\//i;

export function testFilesAmong(files: RawFile[]): TestFile[] {
  const texts = files
    .filter(({ path }) => (isSource(path) || isFrameworkSetting(path)) && !frameworkFile.test(path))
    .map(({ path, bytes }) => ({ path, text: textOfFile(bytes) }));
  const around = texts.flatMap(({ path, text }) => [posix.basename(path), text]).join("\n");
  return texts.flatMap((file) => {
    const framework = descriptorOf(file.path).suites?.frameworkOf(file, around, texts);
    return framework ? { path: file.path, framework } : [];
  });
}

/**
 * The files that some tests or drivers use and that are not `given`, each where it is looked for. `known` are the paths
 * of the program's files in the folder of tests, the solution and the starter.
 */
export function expectedBy(sources: Source[], given: string[], known: string[] = []): string[] {
  const keyOf = (path: string): string => posix.basename(path).replace(/\.[cm]?[jt]s$/, ".js");
  const folders = new Set(["src", ...[...given, ...known].flatMap(foldersAbove)]);
  const asked = sources
    .flatMap((source) => shipped(source)?.suites?.asksFor?.(source) ?? [])
    .filter(({ path, isDoubtful }) => !path.startsWith("..") && (!isDoubtful || folders.has(posix.dirname(path))))
    .filter(({ path }) => !folders.has(path.replace(/\.py$/, "")));
  const depth = (path: string): number => path.split("/").length;
  const all = [
    ...asked.filter(({ isExact }) => isExact).map(({ path }) => path),
    ...known.map((path) => path.replace(versionFolder, "")).sort((a, b) => depth(b) - depth(a)),
    ...asked.map(({ path }) => path),
  ].filter((path) => !path.endsWith("__init__.py") && !given.some((each) => keyOf(each) === keyOf(path)));
  return all.filter((path, at) => all.findIndex((other) => keyOf(other) === keyOf(path)) === at);
}
