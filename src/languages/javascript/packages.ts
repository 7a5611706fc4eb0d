import { symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { fieldsOf } from "../../files/fields.js";
import { isFolder, namesIn } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { allSources, type Project } from "../../model/project.js";
import type { Content } from "../../sandbox/mirror.js";
import type { Workspace } from "../../sandbox/workspace.js";
import { words } from "../syntax.js";
import { isRelative } from "./outline.js";

/** The packages in runtime/packages. The real ones read from the terminal itself, which a graded program has not. */
export const standIns: string[] = ["prompt-sync", "readline-sync"];

/** The names of the packages that a program imports. */
export function packagesOf(project: Project): string[] {
  const names = allSources(project)
    .flatMap(({ outline }) => outline.imports)
    .filter((each) => !isRelative(each) && !isBuiltin(each.name))
    .map(({ name }) => name.split("/", name.startsWith("@") ? 2 : 1).join("/"));
  return [...new Set(names)].filter(Boolean);
}

/** These keep no state between runs, read no clock and start nothing. */
const simpleBuiltins = words(`assert assert/strict buffer events fs os path process readline readline/promises stream
  string_decoder timers/promises url util`);

/** Whether all that a program imports, besides its own files, is known to do nothing behind its back. */
export function importsOnlySimpleModules({ sources }: Project): boolean {
  return sources
    .flatMap(({ outline }) => outline.imports)
    .every((each) => isRelative(each) || [...simpleBuiltins, ...standIns].includes(each.name.replace(/^node:/, "")));
}

/** A manifest without its "type". Node then tells from each file's own syntax what kind of module it is. */
function untyped(manifest: Buffer): string {
  try {
    return JSON.stringify({ ...fieldsOf(JSON.parse(textOfFile(manifest))), type: undefined });
  } catch {
    return "{}";
  }
}

/** The folder, changed so that a wrong or broken manifest costs nothing and the stand-in packages are found first. */
export function folderForNode({ files }: Project): Map<string, Content> {
  const entries = [...files].flatMap(([path, bytes]): [string, Content][] => {
    if (standIns.some((name) => `/${path}`.includes(`/node_modules/${name}/`))) return [];
    const isOwnManifest = posix.basename(path) === "package.json" && !path.split("/").includes("node_modules");
    return [[path, isOwnManifest ? untyped(bytes) : bytes]];
  });
  return new Map(entries);
}

/** Puts a node_modules where Node will look, just above the submission's folder, with links to what is on offer. */
export function offerPackages(
  project: Project,
  workspace: Workspace,
  libraries: string[],
): { folder: string; notes: string[] } {
  const folder = join(workspace.root, "node_modules");
  // The parts of one submission share it.
  if (!isFolder(folder)) {
    workspace.folder("node_modules");
    // Node then never takes a manifest from above the temporary folder for the program's.
    writeFileSync(join(workspace.root, "package.json"), "{}");
    const ours = join(workspace.machine.scratch.tools, "javascript", "packages");
    // Not every disk on Windows can hold a link, so these, which every program gets, are forwarded to.
    const forwards = standIns.map((name): [string, string] => [
      `${name}/index.js`,
      `module.exports = require(${JSON.stringify(join(ours, name, "index.js"))});`,
    ]);
    workspace.fill(folder, new Map(forwards));
    const offered = libraries.flatMap((library) =>
      namesIn(library)
        .filter((name) => !standIns.includes(name))
        .map((name): [string, string] => [name, join(library, name)]),
    );
    for (const [name, target] of new Map(offered)) symlinkSync(target, join(folder, name), "junction");
  }
  const used = packagesOf(project).filter((name) => standIns.includes(name));
  return { folder, notes: used.map((name) => `${name} needs a real terminal, so a stand-in was used.`) };
}
