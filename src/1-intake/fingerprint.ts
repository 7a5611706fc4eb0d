import { isInPackage, isSourceWith } from "../languages/index.js";
import { hashOf } from "../model/hash.js";
import type { Commands } from "../model/language.js";
import { megabyte } from "../model/limits.js";
import type { RawFile } from "../model/submission.js";
import { isZip } from "./entry.js";

/** Changes with every byte that a program could read. */
export function contentHashOf(files: RawFile[]): string {
  return hashOf(files.flatMap(({ path, bytes, size }) => [path, bytes, String(size)]));
}

/**
 * The fingerprint in results.json. An override remembers it, and warns when it changes, so it must come out the same in
 * every release. It takes in sources and the first small text files whole, and any other file by its size.
 */
export function fingerprintOf(files: RawFile[], commands?: Commands[]): string {
  const room = { bytes: 4 * megabyte, files: 50 };
  return contentHashOf(
    files
      .filter(({ path }) => !isInPackage(path) && !isZip(path))
      .map(({ path, bytes, size = bytes.length }) => {
        if (isSourceWith(commands, path) && !/\.(tpp|ipp|inl)$/i.test(path)) return { path, bytes };
        const isWhole = /\.(txt|csv|tsv|dat|in|json)$/i.test(path) && size <= room.bytes && room.files > 0;
        if (!isWhole) return { path, bytes: Buffer.alloc(0), size };
        room.bytes -= size;
        room.files -= 1;
        return { path, bytes };
      }),
  );
}
