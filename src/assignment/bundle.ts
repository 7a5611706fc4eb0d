import { stringify } from "yaml";
import { under } from "../files/read.js";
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

/** An assignment as a folder that loads the same anywhere. The instructor's solution stays behind: its output is enough. */
export function wholeAssignment({
  assignment,
  settings,
  fixedCases,
  builtIn,
  folder,
  hasReference,
}: LoadedAssignment): FileSet {
  const portable = { ...settings, id: assignment.id, extends: builtIn, solution: undefined };
  return {
    ...(hasReference && !builtIn && folder ? codeFilesOf(folder) : {}),
    ...folderOf(portable, fixedCases, hasReference),
  };
}
