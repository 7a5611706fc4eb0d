import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { stringify } from "yaml";
import { isFolder, under } from "../files/read.js";
import type { FileSet } from "../files/write.js";
import { filesOfCase } from "./case-files.js";
import { codeFilesOf } from "./code.js";
import type { LoadedAssignment } from "./load.js";
import type { Settings } from "./settings-schema.js";

export function folderOf(
  settings: Settings,
  cases: Omit<LoadedAssignment["fixedCases"][number], "folder" | "group">[],
  hasReference: boolean,
): FileSet {
  const files: FileSet = { "assignment.yaml": stringify({ format: 1, ...settings }) };
  for (const kase of cases) {
    const given = hasReference && kase.given !== undefined && { "given.txt": kase.given };
    Object.assign(files, under(`cases/${kase.id}`, { ...filesOfCase(kase, kase.expected ?? ""), ...given }));
  }
  return files;
}

/** The libraries that lie in the assignment's folder. Any other must be at the same path wherever this is used. */
export function packedLibraries({ libraries }: LoadedAssignment): { files: FileSet; libraries: Settings["libraries"] } {
  const files: FileSet = {};
  const paths: Settings["libraries"] = {};
  for (const { language, path, inAssignment } of libraries) {
    paths[language] = [...(paths[language] ?? []), inAssignment ?? path];
    if (inAssignment === undefined) continue;
    // A node_modules holds others of that name, which are clutter anywhere else.
    const inner = isFolder(path) ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [""];
    for (const name of inner.filter((each) => !isFolder(join(path, each))))
      files[posix.join(inAssignment, name.replaceAll("\\", "/"))] = readFileSync(join(path, name));
  }
  return { files, libraries: Object.keys(paths).length > 0 ? paths : undefined };
}

/** An assignment as a folder that loads the same anywhere. The instructor's solution stays behind: its output is enough. */
export function wholeAssignment(loaded: LoadedAssignment): FileSet {
  const { assignment, settings, fixedCases, builtIn, folder, reference } = loaded;
  const { files, libraries } = packedLibraries(loaded);
  const portable = { ...settings, id: assignment.id, extends: builtIn, solution: undefined, libraries };
  return {
    ...(reference && !builtIn && folder ? codeFilesOf(folder) : {}),
    ...files,
    ...folderOf(portable, fixedCases, reference !== undefined),
  };
}
