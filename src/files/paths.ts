import { posix } from "node:path";

/** The folder of a relative path and each folder above it, the nearest first. The last is ".". */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [folder] : [folder, ...foldersAbove(folder)];
}

/** Orders files by how few steps lead to them from the folder of `path`. */
export function nearestTo<T extends { path: string }>(path: string, files: T[]): T[] {
  const steps = (file: T): number => posix.relative(posix.dirname(path), file.path).split("/").length;
  return files.toSorted((a, b) => steps(a) - steps(b) || a.path.length - b.path.length);
}

/** Whether a path is this folder or lies in it. Both have forward slashes. */
export function isInside(path: string, folder: string): boolean {
  return folder === "." || `${path}/`.startsWith(`${folder}/`);
}
