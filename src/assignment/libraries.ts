import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve } from "node:path";
import { isFolder } from "../files/read.js";
import type { Library } from "../languages/toolbox.js";
import { languageIds } from "../model/language.js";
import type { SettingsFile } from "./settings.js";

/** The path from a folder to something in it, with forward slashes; undefined if it lies elsewhere. */
function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path).replaceAll("\\", "/");
  return way === ".." || way.startsWith("../") || isAbsolute(way) ? undefined : way;
}

/** Finds the libraries that assignment.yaml names. */
export function locateLibraries(folder: string, { settings, errorAt }: SettingsFile): Library[] {
  const home = realpathSync(folder);
  return languageIds.flatMap((language) =>
    (settings.libraries?.[language] ?? []).map((given, index) => {
      const fault = (message: string): Error => errorAt(["libraries", language, index], message);
      const place = resolve(
        home,
        given.replace(/^~(?=\/)/, () => homedir()),
      );
      if (!existsSync(place)) throw fault(`there is nothing at ${place}`);
      const path = realpathSync(place);
      const inAssignment = pathWithin(home, path);
      const holdsSolution = settings.solution && pathWithin(path, resolve(home, settings.solution)) !== undefined;
      if (pathWithin(path, home) !== undefined || holdsSolution || inAssignment?.split("/")[0] === "cases")
        throw fault("expected a place that holds no case and no solution, since every program can read it");
      return { language, path, inAssignment };
    }),
  );
}

/** Changes when a library is installed, removed or updated. */
export function libraryFingerprint({ language, path }: Library): string[] {
  const inner = isFolder(path) ? readdirSync(path, { recursive: true, encoding: "utf8" }).sort() : [""];
  const stamps = inner
    .filter((name) => !name.includes("__pycache__"))
    .flatMap((name) => {
      const stats = statSync(join(path, name), { throwIfNoEntry: false });
      return stats?.isFile() ? `${name} ${stats.size} ${stats.mtimeMs}` : [];
    });
  return [language, ...stamps];
}
