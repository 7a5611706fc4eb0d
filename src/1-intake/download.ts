import { existsSync, realpathSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { byName, isFolder } from "../files/read.js";
import { commandsFor } from "../languages/index.js";
import { messageOf, UsageError } from "../model/errors.js";
import type { Commands } from "../model/language.js";
import type { IgnoredEntry, Results } from "../model/results.js";
import type { Platform } from "../model/submission.js";
import { type Claimed, deliveryOf } from "./attempts.js";
import { type Delivery, type Entry, intakeLimits, isClutter, isZip, withPath } from "./entry.js";
import { blackboard } from "./layouts/blackboard.js";
import { brightspace } from "./layouts/brightspace.js";
import { canvas } from "./layouts/canvas.js";
import { canvasPull, manifestFile } from "./layouts/canvas-pull.js";
import { gradescope } from "./layouts/gradescope.js";
import { type Claimer, DamagedDownload } from "./layouts/layout.js";
import { moodle } from "./layouts/moodle.js";
import { moodleVpl } from "./layouts/moodle-vpl.js";
import { claimPlainly } from "./layouts/plain.js";
import { repositories } from "./layouts/repositories.js";
import { holdsCode } from "./notebooks.js";

export interface Download {
  platform: Platform;
  deliveries: Delivery[];
  ignored: IgnoredEntry[];
  canvas?: Results["canvas"];
  close(): void;
}

const layouts = [canvasPull, gradescope, moodle, moodleVpl, blackboard, brightspace, canvas, repositories];

const topOf = ({ path }: Entry): string => /^[^/]*\/?/.exec(path)?.[0] ?? path;
const mayBeWork = (entry: Entry): boolean => !isClutter(entry.path) && "id" in (claimPlainly(entry.path) ?? {});

async function recognise(
  entries: Entry[],
  folderName: string,
): Promise<{ platform: Platform; claim: Claimer } | undefined> {
  const tops = new Map(entries.filter(mayBeWork).map((entry) => [topOf(entry), entry]));
  for (const { platform, claimer } of layouts) {
    const claim = await claimer(entries, folderName);
    const claimed = [...tops.values()].filter(({ path }) => claim(path)).length;
    if (claimed > 0 && 2 * claimed >= tops.size) return { platform, claim };
  }
  return undefined;
}

/** Whether the only folder of a download holds the class, or is the one student in it. */
async function holdsClass(inner: Entry[], name: string, archiveName?: string, commands?: Commands[]): Promise<boolean> {
  const tops = [...new Set(inner.filter(mayBeWork).map(topOf))];
  const hasSources = tops.some((top) => holdsCode(top) || commandsFor(top, commands));
  if ((await recognise(inner, name)) || /submissions$|_export$/i.test(name)) return true;
  if (tops.some((top) => /^(src|lib|bin|out|tests?|include|build)\/$/i.test(top))) return false;
  return tops.length > 1 && (!hasSources || (archiveName !== undefined && (name === archiveName || tops.length > 2)));
}

/** Steps into the folders that zipping a class tends to put round it. */
async function unwrap(
  entries: Entry[],
  name: string,
  archiveName?: string,
  commands?: Commands[],
): Promise<{ entries: Entry[]; name: string }> {
  const [top, ...others] = new Set(entries.filter(mayBeWork).map(topOf));
  if (!top?.endsWith("/") || others.length > 0 || (await recognise(entries, name))) return { entries, name };
  const inner = entries.flatMap((entry) =>
    entry.path === top ? [] : withPath(entry, entry.path.startsWith(top) ? entry.path.slice(top.length) : entry.path),
  );
  const deeper = await unwrap(inner, top.slice(0, -1), archiveName, commands);
  return deeper.entries !== inner || (await holdsClass(inner, deeper.name, archiveName, commands))
    ? deeper
    : { entries, name };
}

function sortOut(entries: Entry[], claim: Claimer): Pick<Download, "deliveries" | "ignored"> {
  const ignored = new Map<string, string>();
  const byStudent = new Map<string, Claimed[]>();
  for (const entry of entries) {
    const owner = isClutter(topOf(entry))
      ? { ignored: "made by a tool, not a student" }
      : (claim(entry.path) ?? claimPlainly(entry.path));
    if (!owner || "ignored" in owner) ignored.set(topOf(entry), owner?.ignored ?? "");
    else if (byStudent.has(owner.id)) byStudent.get(owner.id)?.push({ entry, claim: owner });
    else byStudent.set(owner.id, [{ entry, claim: owner }]);
  }
  const deliveries = [...byStudent].map(([id, claimed]) => deliveryOf(id, claimed));
  return {
    deliveries: deliveries.sort((a, b) => byName(a.id, b.id)),
    ignored: [...ignored].map(([path, reason]) => ({ path, reason })),
  };
}

async function listClass(path: string, leaveOut: string[]): Promise<{ entries: Entry[]; close(): void }> {
  if (!existsSync(path))
    throw new UsageError(`There is no folder or zip at ${path}. Give the path of the class's folder or download.`);
  if (isFolder(path)) {
    const { listFolder } = await import("./folder.js");
    return { entries: await listFolder(realpathSync(path), leaveOut), close: () => {} };
  }
  if (!isZip(path))
    throw new UsageError(`${path} is neither a folder nor a zip; to grade one program, use gridgrade check.`);
  const { openZip } = await import("./zip.js");
  return openZip(path, path, intakeLimits.classEntries).catch((error: unknown) => {
    throw new UsageError(messageOf(error));
  });
}

/** An LMS's zip that lies alone in a folder is the class. Any other zip there may be one student's project. */
async function openLoneZip(folder: string, outer: Download): Promise<Download | undefined> {
  const [only, ...others] = outer.deliveries;
  const zip = others.length === 0 && only?.entries.length === 1 ? only.entries[0] : undefined;
  if (!zip || outer.platform !== "folder" || zip.refusal || !isZip(zip.path)) return undefined;
  // A zip that does not open stays a submission, and is refused as one with the reason.
  const inner = await openDownload(join(folder, zip.path)).catch((error: unknown) => {
    if (error instanceof DamagedDownload) throw error;
    return undefined;
  });
  if (inner && inner.deliveries.length > 1 && inner.platform !== "folder" && inner.platform !== "repositories")
    return { ...inner, ignored: [...outer.ignored, ...inner.ignored] };
  inner?.close();
  return undefined;
}

/** Lists a class and says whose each entry is. `leaveOut` are our own folders, should they lie inside it. */
export async function openDownload(path: string, leaveOut: string[] = [], commands?: Commands[]): Promise<Download> {
  const { entries: all, close } = await listClass(path, leaveOut);
  const archiveName = isFolder(path) ? undefined : parse(path).name;
  const { entries, name } = await unwrap(all, archiveName ?? basename(realpathSync(path)), archiveName, commands);
  const { platform, claim } = (await recognise(entries, name)) ?? { platform: "folder" as const, claim: claimPlainly };
  const sorted = sortOut(
    entries.filter(({ path }) => !claim.canvas || path !== manifestFile),
    claim,
  );
  if (sorted.deliveries.length === 0)
    throw new UsageError(`${path} holds no submissions. Put a folder, a zip or a source file in it for each student.`);
  const download = { platform, ...sorted, canvas: claim.canvas, close };
  return (isFolder(path) && (await openLoneZip(path, download))) || download;
}

/** One student's folder, zip or source file. */
export async function openSingle(path: string, leaveOut: string[] = []): Promise<Delivery> {
  if (!existsSync(path))
    throw new UsageError(
      `There is no file or folder at ${path}. Give the path of the program's folder, zip or source file.`,
    );
  const real = realpathSync(path);
  const { fileEntry, listFolder } = await import("./folder.js");
  if (isFolder(real)) return { id: basename(real), student: {}, entries: await listFolder(real, leaveOut) };
  return { id: parse(path).name, student: {}, entries: [fileEntry(real, basename(path))] };
}
