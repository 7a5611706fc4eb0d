import { posix } from "node:path";
import { expectedFile, inputFile } from "../../assignment/case-files.js";
import type { CaseSettings } from "../../assignment/settings-schema.js";
import { isSource } from "../../languages/index.js";
import { UsageError } from "../../model/errors.js";
import { dataNamedIn } from "./data-files.js";
import type { Files, FoundTest } from "./found.js";

export interface CaseFolder {
  files: Files;
  settings: CaseSettings;
  /** The test folder's data files that it holds, by the names that it uses. */
  data: Map<string, string>;
  /** Its files under NAME.writes/. */
  writtenPaths: string[];
}

const stderrFile = "expected/stderr.txt";

/** The files in a folder that goes with a test, by their paths within it. */
function within(folder: string, files: Files): [name: string, path: string][] {
  return Object.keys(files).flatMap((path): [string, string][] =>
    path.startsWith(folder) ? [[path.slice(folder.length), path]] : [],
  );
}

/** `candidates` are the files that a test may name. */
export function caseFolderOf(test: FoundTest, files: Files, candidates: string[], typesName: boolean): CaseFolder {
  const { stem = test.id, inputPath, driverPaths, stderrPath } = test;
  const folder = posix.dirname(stem);
  const program = test.settings.program;
  const mayBeData = (path: string): boolean => posix.parse(path).name !== program || !isSource(path);
  const data = new Map([
    ...dataNamedIn([String(test.input), ...(test.settings.args ?? [])], folder, files, candidates.filter(mayBeData)),
    // A source that a driver mentions is what students write, and so is the instructor's solution.
    ...dataNamedIn(
      driverPaths.map((path) => String(files[path])),
      folder,
      files,
      candidates.filter((path) => !isSource(path)),
    ),
    ...within(`${stem}.files/`, files),
    ...(typesName && inputPath ? [[posix.basename(inputPath), inputPath] as const] : []),
  ]);
  const clash = [inputFile, expectedFile].find((name) => data.has(name));
  if (clash)
    throw new UsageError(
      `The test ${test.id} reads a file called ${clash}, a name that a case folder keeps for itself; rename it.`,
    );

  const writes = within(`${stem}.writes/`, files);
  const drivers = driverPaths.map((path) => posix.basename(path));
  const own = [
    ...data,
    ...driverPaths.map((path) => [posix.basename(path), path]),
    ...(stderrPath ? [[stderrFile, stderrPath]] : []),
    ...writes.map(([name, path]) => [`expected/files/${name}`, path]),
  ];
  return {
    files: {
      ...Object.fromEntries(own.map(([name, path = ""]) => [name, files[path]])),
      [inputFile]: typesName && inputPath ? Buffer.from(`${posix.basename(inputPath)}\n`) : test.input,
      [expectedFile]: test.output,
    },
    settings: {
      ...test.settings,
      driver: drivers.length > 1 ? drivers : drivers[0],
      stderr: stderrPath && stderrFile,
      writes:
        writes.length > 0 ? Object.fromEntries(writes.map(([name]) => [name, `expected/files/${name}`])) : undefined,
    },
    data,
    writtenPaths: writes.map(([, path]) => path),
  };
}
