import { symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { fieldsOf } from "../../files/fields.js";
import { namesIn } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { allSources, type Project } from "../../model/project.js";
import type { Workspace } from "../../sandbox/workspace.js";
import { isRelative } from "./outline.js";

/** The packages in runtime/packages. The real ones read from the terminal itself, which a graded program has not. */
const standIns = ["prompt-sync", "readline-sync"];

/** The names of the packages that a program imports. */
export function packagesOf(project: Project): string[] {
  const names = allSources(project)
    .flatMap(({ outline }) => outline.imports)
    .filter((each) => !isRelative(each) && !isBuiltin(each.name))
    .map(({ name }) => name.split("/", name.startsWith("@") ? 2 : 1).join("/"));
  return [...new Set(names)].filter(Boolean);
}

/**
 * Each package.json without its "type". Node then tells from each file's own syntax what kind of module it is, so a
 * manifest that is missing, wrong or broken costs nothing.
 */
export function untypedManifests({ files }: Project): Map<string, string> {
  const untyped = (bytes: Buffer): string => {
    try {
      return JSON.stringify({ ...fieldsOf(JSON.parse(textOfFile(bytes))), type: undefined });
    } catch {
      return "{}";
    }
  };
  const manifests = [...files].filter(([path]) => posix.basename(path) === "package.json");
  return new Map(manifests.map(([path, bytes]) => [path, untyped(bytes)]));
}

/** Puts a node_modules where Node will look, just above the submission's folder, with links to what is on offer. */
export function offerPackages(
  project: Project,
  workspace: Workspace,
  libraries: string[],
): { folder: string; notes: string[] } {
  const folder = workspace.folder("node_modules");
  // Node then never takes a manifest from above the temporary folder for the program's.
  writeFileSync(join(workspace.root, "package.json"), "{}");
  const ours = join(workspace.machine.scratch.tools, "javascript", "packages");
  const offered = [...libraries, ours].flatMap((library) =>
    namesIn(library).map((name): [string, string] => [name, join(library, name)]),
  );
  for (const [name, target] of new Map(offered)) symlinkSync(target, join(folder, name), "junction");
  const used = packagesOf(project).filter((name) => standIns.includes(name));
  return { folder, notes: used.map((name) => `${name} needs a real terminal, so a stand-in was used.`) };
}
