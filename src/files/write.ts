import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type FileSet = Record<string, string | Uint8Array>;

export const partialSuffix = ".partial";

/** A reader sees the old file or the new one, never half of one, even after a crash or on a full disk. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${process.pid}${partialSuffix}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** Leaves a file that already holds the content alone: reading is much cheaper than replacing. */
export function writeIfChanged(path: string, content: string): void {
  if (readIfThere(path)?.toString() !== content) writeAtomically(path, content);
}

export function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

export function writeFiles(folder: string, files: FileSet): void {
  for (const [path, content] of Object.entries(files)) writeAtomically(join(folder, path), content);
}
