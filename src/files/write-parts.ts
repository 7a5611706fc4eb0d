import { createWriteStream, mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { codeOf } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import { removeFile } from "./remove.js";

/** Content that is made as it is written, since the whole may not fit in memory. */
export type Parts = Iterable<string> | AsyncIterable<string | Uint8Array>;

/** As `writeAtomically`. */
export async function writePartsAtomically(
  path: string,
  parts: Parts,
  partial = `${path}.${process.pid}.partial`,
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  try {
    await pipeline(parts, createWriteStream(partial, { highWaterMark: megabyte }));
    renameSync(partial, path);
  } catch (error) {
    removeFile(partial);
    throw error;
  }
}

/** Writes to standard output no faster than its reader reads, who may also leave early, as `head` does. */
export async function printParts(parts: Parts): Promise<void> {
  for await (const part of parts) {
    const error = await new Promise((resolve) => process.stdout.write(part, resolve));
    if (codeOf(error) === "EPIPE") return;
    if (error) throw error;
  }
}
