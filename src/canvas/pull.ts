import { existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { intakeLimits } from "../1-intake/entry.js";
import { type Manifest, parseManifest } from "../1-intake/layouts/canvas-manifest.js";
import { manifestFile, notFetched } from "../1-intake/layouts/canvas-pull.js";
import { namesIn, readIfThere } from "../files/read.js";
import { removeFile } from "../files/remove.js";
import { writeAtomically } from "../files/write.js";
import { messageOf, UsageError } from "../model/errors.js";
import { inParallel } from "../model/in-parallel.js";
import { megabyte } from "../model/limits.js";
import { assignmentAt, submissionsAt } from "./api.js";
import { type CanvasClient, CanvasFailure } from "./client.js";
import { type Layout, layOut, type Wanted } from "./manifest.js";

export interface Progress {
  onListed(count: number): void;
  onDone(done: number, total: number): void;
}

export interface Pulled extends Pick<Layout, "unsure"> {
  title: string;
  manifest: Manifest;
  /** How many students Canvas lists. */
  students: number;
  /** The files that Canvas would not give, each with the reason. */
  failures: string[];
}

/** Canvas charges more for requests that overlap. */
const filesAtOnce = 4;

function refuseIfInUse(out: string, address: string): void {
  const file = join(out, manifestFile);
  const bytes = existsSync(file) ? readIfThere(file) : undefined;
  if (!bytes && namesIn(out).length > 0) throw new UsageError(`${out} holds other files; choose another --out.`);
  const before = bytes && parseManifest(bytes, file).address;
  if (before && before !== address) throw new UsageError(`${out} holds the class of ${before}; choose another --out.`);
}

/** An attempt never changes, so a file that is there is kept, with any edit that a marker has made to it. */
async function fetchInto(out: string, { path, url, size = 0, text }: Wanted, client: CanvasClient): Promise<void> {
  const file = join(out, path);
  if (existsSync(file)) return;
  if (text !== undefined) return writeAtomically(file, text);
  if (!url || !/^https?:/.test(url)) throw new CanvasFailure("Canvas gave no address for it.");
  if (size > intakeLimits.zipBytes)
    throw new CanvasFailure(`It is larger than ${intakeLimits.zipBytes / megabyte} MB.`);
  // If the fetch breaks off, what is left under this name shows that the file is missing.
  const partial = file + notFetched;
  mkdirSync(dirname(file), { recursive: true });
  await client.download(url, partial);
  if (statSync(partial).size < size) throw new CanvasFailure("It came cut short.");
  renameSync(partial, file);
}

export async function pull(client: CanvasClient, out: string, { onListed, onDone }: Progress): Promise<Pulled> {
  refuseIfInUse(out, client.address);
  const { name, due_at, anonymize_students } = await assignmentAt(client);
  if (anonymize_students)
    throw new UsageError(
      "This assignment is graded anonymously, and a pull would show whose each work is. Use Canvas's Download Submissions.",
    );
  const listed = await submissionsAt(client, ["submission_history"], onListed);
  const { files, unsure, ...about } = layOut(listed);
  const manifest: Manifest = {
    format: 1,
    address: client.address,
    complete: false,
    due: due_at ?? undefined,
    ...about,
  };
  const note = (complete: boolean): void =>
    writeAtomically(join(out, manifestFile), `${JSON.stringify({ ...manifest, complete }, undefined, 2)}\n`);
  note(false);
  let done = 0;
  onDone(done, files.length);
  const failures = await inParallel(files, filesAtOnce, async (wanted) => {
    const mark = join(out, wanted.path + notFetched);
    try {
      await fetchInto(out, wanted, client);
      removeFile(mark);
      return [];
    } catch (error) {
      // Fetch reports a connection that breaks in mid-file as a TypeError.
      if (!(error instanceof CanvasFailure || error instanceof TypeError)) throw error;
      writeAtomically(mark, "");
      return [`${wanted.path}: ${messageOf(error)}`];
    } finally {
      onDone(++done, files.length);
    }
  });
  note(true);
  return { title: name, manifest, students: listed.length, unsure, failures: failures.flat() };
}
