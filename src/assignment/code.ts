import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { namesIn, readTree } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import type { AnyAssignment } from "../model/assignment.js";
import { messageOf, UsageError } from "../model/errors.js";
import { installed } from "../model/installation.js";
import * as api from "./api.js";

export function builtInIds(): string[] {
  return namesIn(installed("dist", "reference")).map((name) => name.replace(/\.js$/, ""));
}

export async function importBuiltIn(id: string): Promise<AnyAssignment> {
  const module: { default: AnyAssignment } = await import(
    pathToFileURL(installed("dist", "reference", `${id}.js`)).href
  );
  return module.default;
}

export function hasCode(folder: string): boolean {
  return existsSync(join(folder, "assignment.ts"));
}

/** Loads an instructor's assignment.ts, which gets `gridgrade` from us and so needs no node_modules. */
export async function importAssignment(folder: string): Promise<AnyAssignment> {
  const file = join(folder, "assignment.ts");
  const { createJiti } = await import("jiti");
  const options = { moduleCache: false, fsCache: false, interopDefault: false, tryNative: false };
  const compiler = createJiti(import.meta.url, options);
  const jiti = createJiti(import.meta.url, {
    ...options,
    virtualModules: { gridgrade: api },
    // jiti takes every file for UTF-8, and a spoilt accent in the reference would fail correct programs.
    transform: (each) => ({
      code: compiler.transform({
        ...each,
        source: each.filename ? textOfFile(readFileSync(each.filename)) : each.source,
      }),
    }),
  });
  let module: { default?: unknown };
  try {
    module = await jiti.import(resolve(file));
  } catch (error) {
    throw new UsageError(`${file} does not load: ${messageOf(error).replace(/\s+/g, " ").trim()}`);
  }
  return (await import("./validate.js")).validateAssignment(module.default, file);
}

const notCode = /^(cases|files|submissions|reports)\/|(^|\/)\./;

/** The modules and data that an assignment.ts may load. */
export function codeFilesOf(folder: string, kinds = /\.([cm]?[jt]s|json|txt)$/): Record<string, Buffer> {
  const isReport = (path: string): boolean => existsSync(join(folder, path, "results.json"));
  return readTree(
    folder,
    "",
    (path) => !notCode.test(path) && (path.endsWith("/") ? !isReport(path) : kinds.test(path)),
  );
}

const script = /\.[cm]?[jt]s$/;
const quotedName = /["'`]([^"'`\n]{1,300})["'`]/g;

/** The files that a name in a module may mean, as a path beside it or as a package. */
function filesMeantBy(name: string, from: string): string[] {
  const place = resolve(dirname(from), name);
  const endings = name.startsWith(".") ? ["", ".ts", ".js", ".json", "/index.ts", "/index.js"] : [""];
  const guesses = [...endings.map((ending) => place + ending), place.replace(/js$/, "ts")];
  const packages =
    /^(@[\w.-]+\/)?[\w.-]+$/.test(name) && name !== "gridgrade" ? createRequire(from).resolve.paths(name) : [];
  const manifests = (packages ?? []).map((each) => join(each, name, "package.json"));
  return [...guesses, ...manifests].filter((path) => existsSync(path) && statSync(path).isFile());
}

/** The files that assignment.ts names, and those that they name in turn, by their paths from its folder. */
export function filesNamedByCode(folder: string): Record<string, Buffer> {
  const files = new Map([[resolve(folder, "assignment.ts"), Buffer.of()]]);
  for (const path of files.keys()) {
    const bytes = readFileSync(path);
    files.set(path, bytes);
    for (const [, name = ""] of script.test(path) ? textOfFile(bytes).matchAll(quotedName) : [])
      for (const other of filesMeantBy(name, path)) if (!files.has(other)) files.set(other, Buffer.of());
  }
  return Object.fromEntries([...files].map(([path, bytes]) => [relative(folder, path).replaceAll("\\", "/"), bytes]));
}
