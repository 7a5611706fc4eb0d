import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { stringify } from "yaml";
import { callsText } from "../calls/doctest.js";
import { isFolder, under } from "../files/read.js";
import type { FileSet } from "../files/write.js";
import { isSourceWith } from "../languages/index.js";
import { UsageError } from "../model/errors.js";
import { assetsNamedIn } from "./assets.js";
import { filesOfCase } from "./case-files.js";
import { codeFilesOf, filesNamedByCode } from "./code.js";
import { derivedFiles } from "./derived.js";
import type { LoadedAssignment } from "./load.js";
import type { Settings } from "./settings-schema.js";

const callsFile = "calls.txt";

type PackedCase = Omit<LoadedAssignment["fixedCases"][number], "folder" | "group">;

/** An assignment's folder with these settings and cases, and whatever else of `loaded` they need. */
export function folderOf(
  loaded: LoadedAssignment,
  settings: Settings,
  cases: PackedCase[],
  hasReference: boolean,
): FileSet {
  const hasNoFolder = ({ test, steps }: PackedCase): boolean => (test ?? steps) !== undefined;
  const calls = cases.flatMap(({ id, steps }) => (steps ? callsText(steps, id) : []));
  // Each case's folder gets its own copy of the shared files, but a build, a unit test and a call have no such folder.
  const shared = Object.entries(loaded.shared).filter(
    ([path]) => cases.some(hasNoFolder) || isSourceWith(loaded.assignment.commands, path),
  );
  // Only a folder for students has an estimate, and they may not read the solution's texts.
  const secrets = settings.estimate && { solutionLiterals: undefined };
  const broughtProof = loaded.broughtProof && { ...loaded.broughtProof, ...secrets };
  const files: FileSet = {
    ...libraryFiles(loaded),
    ...assetsNamedIn(settings, loaded.assets),
    ...under("files", Object.fromEntries(shared)),
    ...derivedFiles({ ...loaded, broughtProof }, (id) => cases.some((kase) => kase.id === id)),
    ...(calls.length > 0 && { [callsFile]: calls.join("\n") }),
    "assignment.yaml": stringify(
      { format: 1, ...settings, calls: calls.length > 0 ? callsFile : undefined },
      { aliasDuplicateObjects: false },
    ),
  };
  for (const kase of cases.filter((each) => !hasNoFolder(each))) {
    const given = hasReference && kase.given !== undefined && { "given.txt": kase.given };
    Object.assign(
      files,
      under(`cases/${kase.id}`, { ...filesOfCase(kase, kase.expected ?? ""), ...kase.named, ...given }),
    );
  }
  return files;
}

/** Where a pack finds each library. One outside the assignment's folder must be at the same path wherever it is used. */
export function libraryPaths({ libraries }: LoadedAssignment): Settings["libraries"] {
  const paths: Settings["libraries"] = {};
  for (const { language, path, inAssignment } of libraries)
    paths[language] = [...(paths[language] ?? []), inAssignment ?? path];
  return libraries.length > 0 ? paths : undefined;
}

/** The files of the libraries that lie in the assignment's folder. */
function libraryFiles({ libraries }: LoadedAssignment): FileSet {
  const files: FileSet = {};
  for (const { path, inAssignment } of libraries) {
    if (inAssignment === undefined) continue;
    // A node_modules holds others of that name, which are clutter anywhere else.
    const inner = isFolder(path) ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [""];
    for (const name of inner.filter((each) => !isFolder(join(path, each))))
      files[posix.join(inAssignment, name.replaceAll("\\", "/"))] = readFileSync(join(path, name));
  }
  return files;
}

/** An assignment as a folder that loads the same anywhere. The instructor's solution stays behind: its output is enough. */
export function wholeAssignment(loaded: LoadedAssignment): FileSet {
  const { assignment, settings, fixedCases, builtIn, folder, reference } = loaded;
  const libraries = libraryPaths(loaded);
  const hasOwnCode = reference && !builtIn && folder;
  const outside = Object.keys(hasOwnCode ? filesNamedByCode(folder) : {}).find(
    (path) => path.startsWith("../") && !path.includes("node_modules/"),
  );
  if (outside)
    throw new UsageError(`assignment.ts uses ${outside}, which a pack or a worker would lack. Move it into ${folder}.`);
  const portable = {
    ...settings,
    id: assignment.id,
    extends: builtIn,
    solution: undefined,
    starter: undefined,
    libraries,
  };
  return {
    ...(hasOwnCode ? codeFilesOf(folder) : {}),
    ...folderOf(loaded, portable, fixedCases, reference !== undefined),
  };
}
