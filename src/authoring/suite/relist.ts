// Lists the tests of an assignment's suite again.
import { join } from "node:path";
import { readSuite } from "../../2-parse/suite.js";
import { assetsAt, providedFiles, readAssets } from "../../assignment/assets.js";
import { locateLibraries } from "../../assignment/libraries.js";
import { locate, settingsIn } from "../../assignment/load.js";
import { commandFile, listingFile, listingText, parseListing } from "../../assignment/suite-listing.js";
import type { RawFile } from "../../model/submission.js";
import { rawFiles } from "../import/found.js";
import { filesAt } from "../import/named-files.js";
import { listSuite } from "./list.js";
import { expectedBy, testFilesAmong } from "./test-files.js";
import { accountOf } from "./words.js";

function expectedBefore(stored?: Buffer): string[] {
  try {
    return stored ? parseListing(stored, listingFile).expects : [];
  } catch {
    return [];
  }
}

/** Undefined for an assignment without a suite. */
export async function relisted(
  name: string,
): Promise<{ file: string; content: string; isStale: boolean; account: string[] } | undefined> {
  const { folder } = locate(name);
  const file = await settingsIn(folder);
  const { settings } = file;
  if (!folder || !settings.suite) return undefined;
  const assets = readAssets(folder, file);
  const files = assetsAt(assets, settings.suite);
  const programAt = (path?: string): RawFile[] => (path ? rawFiles(filesAt(join(folder, path))) : []);
  const [solution, starter, provided] = [
    programAt(settings.solution),
    programAt(settings.starter),
    providedFiles(settings, assets, {}),
  ];
  const pathsOf = (all: RawFile[]): string[] => all.map(({ path }) => path);
  const before = expectedBefore(assets[listingFile]);
  const now = expectedBy((await readSuite({ files })).sources, pathsOf([...files, ...provided]), [
    ...before,
    ...pathsOf(solution),
  ]);
  const listed = await listSuite({
    ...{ files, solution, starter, provided, settings },
    expects: now.every((path) => before.includes(path)) ? before : now,
    testFiles: settings.suiteCommand ? [{ path: commandFile, framework: "command" }] : testFilesAmong(files),
    libraries: locateLibraries(folder, file),
  });
  const content = listingText(listed.listing);
  const isStale = content !== String(assets[listingFile]).replaceAll("\r", "");
  return { file: join(folder, listingFile), content, isStale, account: accountOf(listed) };
}
