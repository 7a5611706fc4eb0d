import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../model/errors.js";

const clutter = /^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|__MACOSX|\.git|\.gitkeep|__pycache__|node_modules)$/;

/** Orders names as people do, test2 before test10, and the same in every locale. */
export function byName(a: string, b: string): number {
  const key = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const [left, right] = key(a) === key(b) ? [a, b] : [key(a), key(b)];
  return left < right ? -1 : Number(left > right);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A file of the user's, or undefined if there is none. One that is there and cannot be read is never taken for empty. */
export function readIfThere(path: string): Buffer | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) && readFileSync(path);
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${messageOf(error)}. Check its path and its permissions.`);
  }
}

/** The names in a folder of the instructor's, without what file managers and tools leave there. */
export function namesIn(folder: string): string[] {
  return isFolder(folder)
    ? readdirSync(folder)
        .filter((name) => !clutter.test(name))
        .sort(byName)
    : [];
}

/** Every file under a folder of the instructor's, by its relative path. */
export function readTree(
  folder: string,
  prefix = "",
  wanted: (path: string) => boolean = () => true,
): Record<string, Buffer> {
  const files: Record<string, Buffer> = {};
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    if (isFolder(path))
      Object.assign(files, wanted(`${prefix}${name}/`) && readTree(path, `${prefix}${name}/`, wanted));
    else if (wanted(prefix + name)) files[prefix + name] = readFileSync(path);
  }
  return files;
}

export function under<T>(prefix: string, files: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${prefix}/${path}`, content]));
}
