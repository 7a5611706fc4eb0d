import { existsSync } from "node:fs";
import { join } from "node:path";
import { wholeAssignment } from "../assignment/bundle.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { namesIn, readTree, under } from "../files/read.js";
import { removeTree } from "../files/remove.js";
import { type FileSet, writeAtomically, writeFiles } from "../files/write.js";
import { zipOf } from "../files/zip.js";
import { shipped } from "../languages/index.js";
import { testFrameworks } from "../languages/test-frameworks.js";
import { UsageError } from "../model/errors.js";
import { installed } from "../model/installation.js";
import { languageIds } from "../model/language.js";
import { portable } from "../pipeline/portable.js";
import { gridgradeFiles } from "./program.js";
import { publicAssignment } from "./public-assignment.js";
import { withoutSolutions } from "./solutions.js";

export interface PackOptions {
  for: "student" | "gradescope" | "classroom50";
  seed: number;
  includeReference?: boolean;
  timeBudget: number;
}

/** A template folder with each {{name}} filled in. Scripts need LF endings however the templates were checked out. */
function fromTemplate(name: string, values: Record<string, string | number>): FileSet {
  const fill = (text: string): string =>
    text.replaceAll("\r\n", "\n").replace(/\{\{(\w+)\}\}/g, (_, key: string) => String(values[key]));
  return Object.fromEntries(
    Object.entries(readTree(installed("templates", name))).map(([path, bytes]) => [path, fill(bytes.toString())]),
  );
}

export async function packFiles(
  own: LoadedAssignment,
  options: PackOptions,
): Promise<{ files: FileSet; checksLeftOut?: number; filesLeftOut?: string[] }> {
  const loaded = await portable(own);
  const { seed, timeBudget, includeReference = false } = options;
  const { title, commands = [], languages: accepted = languageIds } = loaded.assignment;
  if (options.for === "gradescope") {
    const frameworks = loaded.assignment.starts?.flatMap((start) => start?.unitTests?.framework ?? []) ?? [];
    const needed = [
      ...accepted.flatMap((language) => shipped({ language })?.debianPackages ?? []),
      ...commands.flatMap(({ packages = [] }) => packages),
      ...frameworks.flatMap((id) => testFrameworks[id].debianPackages ?? []),
    ];
    const packages = [...new Set(needed)].join(" ");
    const jars = [...new Set(frameworks.flatMap((id) => testFrameworks[id].jars ?? []))].join(" ");
    const modules = [...new Set(frameworks.flatMap((id) => testFrameworks[id].npmPackage ?? []))].join(" ");
    const scripts = fromTemplate("gradescope", { id: loaded.assignment.id, seed, timeBudget, packages, jars, modules });
    return {
      files: { ...scripts, ...gridgradeFiles(loaded.builtIn), ...under("assignment", wholeAssignment(loaded)) },
    };
  }
  const { safe, filesLeftOut } = withoutSolutions(loaded);
  const { files, checksLeftOut } = await publicAssignment(safe, seed, includeReference);
  const values = { title, seed, timeBudget, checksLeftOut };
  const scripts = {
    ...fromTemplate("student", values),
    ...(options.for === "classroom50" && fromTemplate("classroom50", values)),
  };
  return {
    files: {
      ...scripts,
      ...gridgradeFiles(includeReference ? loaded.builtIn : undefined),
      ...under("assignment", files),
    },
    checksLeftOut,
    filesLeftOut,
  };
}

/** Writes a zip if the name says so, and otherwise a folder. */
export async function writePack(out: string, files: FileSet): Promise<void> {
  if (/\.zip$/i.test(out)) return writeAtomically(out, await zipOf(files));
  const isEarlierPack =
    existsSync(join(out, "gridgrade", "dist", "build-id")) && existsSync(join(out, "assignment", "assignment.yaml"));
  if (namesIn(out).length > 0 && !isEarlierPack)
    throw new UsageError(`${out} is not empty; choose another place with --out.`);
  // A case that has since been hidden must not stay behind.
  for (const part of ["gridgrade", "assignment"]) removeTree(join(out, part));
  writeFiles(out, files);
}
