import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The package's folder, whether this code runs from src/ or from the bundle in dist/. */
export const packageRoot: string = findRoot();

export function installed(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** The bundle carries its own copy of each grammar. The sources, as unit tests run them, use the package's. */
export function grammarFile(name: string): string {
  return import.meta.url.endsWith(".ts")
    ? installed("node_modules", `tree-sitter-${name}`, `tree-sitter-${name}.wasm`)
    : installed("dist", "grammars", `${name}.wasm`);
}

export const version: string = JSON.parse(readFileSync(installed("package.json"), "utf8")).version;

let build: string | undefined;

/** Changes whenever gridgrade's code does, so that results and workers of another build are never mixed in. */
export function buildId(): string {
  build ??= `${version}+${readFileSync(installed("dist", "build-id"), "utf8")}`;
  return build;
}
