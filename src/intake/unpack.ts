import { posix } from "node:path";
import { Ungradable } from "../model/errors.js";
import { isHeader, languageOf } from "../model/language.js";
import { megabyte } from "../model/limits.js";
import type { RawFile } from "../model/submission.js";
import { type Entry, intakeLimits, isClutter, isZip, withPath } from "./entry.js";

const dataFile = /\.(txt|csv|tsv|dat|in|json)$/i;

/** Notepad and mail programs add ".txt" to a source file's name. */
export function withoutTxt(path: string): string {
  const bare = path.replace(/\.txt$/i, "");
  return languageOf(bare) ? bare : path;
}

export function isSource(path: string): boolean {
  return languageOf(withoutTxt(path)) !== undefined || isHeader(path);
}

function refuse(why: string): never {
  throw new Ungradable(`The submission was refused: ${why}.`);
}

/** Opens zips within zips, counting all that they hold against the limits. */
async function flatten(entries: Entry[], depth: number, used: { entries: number; bytes: number }): Promise<Entry[]> {
  used.entries += entries.length;
  if (used.entries > intakeLimits.entries) refuse(`it has more than ${intakeLimits.entries} files`);
  const flat: Entry[] = [];
  for (const entry of entries) {
    if (isClutter(entry.path) && !/(^|\/)\.\.\//.test(entry.path)) continue;
    if (entry.refusal) refuse(entry.refusal);
    used.bytes += entry.size;
    if (used.bytes > intakeLimits.bytes) refuse(`it unpacks to more than ${intakeLimits.bytes / megabyte} MB`);
    if (!isZip(entry.path)) {
      if (!entry.path.endsWith("/")) flat.push(entry);
      continue;
    }
    if (depth >= intakeLimits.nesting) refuse(`its zips are nested more than ${intakeLimits.nesting} deep`);
    if (entry.size > intakeLimits.zipBytes)
      refuse(`${entry.path} is larger than ${intakeLimits.zipBytes / megabyte} MB`);
    const { openZip } = await import("./zip.js");
    const zip = await openZip(await entry.read(), entry.path, intakeLimits.entries);
    const inner = await flatten(zip.entries, depth + 1, used);
    // A zip that is the whole submission adds nothing to a path that its student would recognise.
    const prefix = entries.length === 1 ? "" : `${entry.path}/`;
    for (const file of inner) flat.push(withPath(file, prefix + file.path));
  }
  return flat;
}

/** Reads a submission's sources and small data files. Other files come back empty, so that a reason can name them. */
export async function unpack(entries: Entry[]): Promise<RawFile[]> {
  const flat = await flatten(entries, 0, { entries: 0, bytes: 0 });
  const sources = flat.filter(({ path }) => isSource(path));
  if (sources.length > intakeLimits.sources) refuse(`it has more than ${intakeLimits.sources} source files`);
  const room = {
    bytes: intakeLimits.dataBytes,
    files: intakeLimits.dataFiles,
    sourceBytes: 8 * intakeLimits.sourceBytes,
  };
  const files: RawFile[] = [];
  for (const { path, size, read } of flat.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const isData = !isSource(path) && dataFile.test(path) && size <= room.bytes && room.files > 0;
    if (isSource(path)) room.sourceBytes -= size;
    if (isSource(path) && (size > intakeLimits.sourceBytes || room.sourceBytes < 0)) {
      refuse(`${posix.basename(path)} makes its source too large`);
    }
    if (isData) Object.assign(room, { bytes: room.bytes - size, files: room.files - 1 });
    files.push(isData || isSource(path) ? { path, bytes: await read() } : { path, bytes: Buffer.alloc(0), size });
  }
  return files;
}
