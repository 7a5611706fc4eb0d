import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isFolder, readTree, under } from "../files/read.js";
import type { FileSet } from "../files/write.js";
import { installed, version } from "../model/installation.js";

/** The two libraries that are not bundled into dist/, with the files of each that are used. */
const libraries: Record<string, RegExp> = {
  jiti: /^(package\.json|LICENSE|(lib|dist)\/([^/]*\.[cm]?js)?)$/,
  "web-tree-sitter": /^(package\.json|LICENSE|web-tree-sitter\.(js|wasm))$/,
};

function libraryFolder(name: string): string {
  const folders = createRequire(installed("package.json")).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find(isFolder) ?? join(dirname(installed()), name);
}

/** A copy of gridgrade that runs with Node alone. Of the built-in solutions it holds at most the one named. */
export function gridgradeFiles(builtIn: string | undefined): FileSet {
  const isNeeded = (path: string): boolean =>
    /^reference\/./.test(path) ? path === `reference/${builtIn}.js` : !path.startsWith("types/");
  const files: FileSet = {
    "package.json": `${JSON.stringify({ name: "gridgrade", version, type: "module", private: true })}\n`,
    ...readTree(installed(), "", (path) => path === "LICENSE"),
    ...under("dist", readTree(installed("dist"), "", isNeeded)),
  };
  for (const [name, used] of Object.entries(libraries)) {
    Object.assign(
      files,
      under(
        `node_modules/${name}`,
        readTree(libraryFolder(name), "", (path) => used.test(path)),
      ),
    );
  }
  return under("gridgrade", files);
}
