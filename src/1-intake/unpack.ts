import { posix } from "node:path";
import { isInPackage, isSource } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import type { RawFile } from "../model/submission.js";
import { type Entry, intakeLimits, isClutter, isZip, withPath } from "./entry.js";
import { packagesHandedIn } from "./node-modules.js";
import { holdsCode } from "./notebooks.js";

/** What a compiler made. The program is built afresh, so these could only get in the way. */
const buildOutput = /\.(class|o|exe|pyc|ilk|idb|ipch|pch|gch|tlog)$|(^|\/)(a\.out$|(debug|release)\/.*\.(obj|pdb)$)/i;

function refuse(why: string): never {
  throw new Ungradable(`The submission was refused: ${why}. Hand in only the program and its data.`);
}

/** Opens zips within zips, counting all that they hold against the limits. */
async function flatten(entries: Entry[], depth: number, used: { entries: number; bytes: number }): Promise<Entry[]> {
  used.entries += entries.length;
  if (used.entries > intakeLimits.entries) refuse(`it has more than ${intakeLimits.entries} files`);
  const flat: Entry[] = [];
  for (const entry of entries) {
    if (isClutter(entry.path) && !/(^|\/)\.\.\//.test(entry.path)) continue;
    if (entry.unreadable) throw new Error(entry.unreadable);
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
    // One that holds no source is data, which the program may open itself.
    if (prefix !== "" && !inner.some(({ path }) => holdsCode(path))) flat.push(entry);
    for (const file of inner) flat.push(withPath(file, prefix + file.path));
  }
  return [...flat, ...(await packagesHandedIn(entries))];
}

function checkSources(sources: Entry[]): void {
  if (sources.length > intakeLimits.sources) refuse(`it has more than ${intakeLimits.sources} source files`);
  let total = 0;
  for (const { path, size } of sources) {
    total += size;
    if (size > intakeLimits.sourceBytes || total > intakeLimits.allSourceBytes)
      refuse(`${posix.basename(path)} makes its source too large`);
  }
}

/** The smallest files that fit the limits together, so that a video does not crowd out the data. Packages go last. */
function fitting(data: Entry[]): Entry[] {
  let room: number = intakeLimits.dataBytes;
  return data
    .toSorted((a, b) => Number(isInPackage(a.path)) - Number(isInPackage(b.path)) || a.size - b.size)
    .slice(0, intakeLimits.dataFiles)
    .filter(({ size }) => {
      room -= size;
      return room >= 0;
    });
}

/** Reads a whole submission. A file that is left out comes back empty, so that a message can name it. */
export async function unpack(entries: Entry[]): Promise<RawFile[]> {
  const flat = (await flatten(entries, 0, { entries: 0, bytes: 0 })).sort((a, b) => (a.path < b.path ? -1 : 1));
  const sources = flat.filter(({ path }) => isSource(path));
  checkSources(sources);
  const kept = new Set([...sources, ...fitting(flat.filter(({ path }) => !isSource(path) && !buildOutput.test(path)))]);
  const files: RawFile[] = [];
  for (const entry of flat) {
    const { path, size } = entry;
    const leftOut = buildOutput.test(path) ? "build-output" : "past-limit";
    files.push(kept.has(entry) ? { path, bytes: await entry.read() } : { path, bytes: Buffer.alloc(0), leftOut, size });
  }
  return files;
}
