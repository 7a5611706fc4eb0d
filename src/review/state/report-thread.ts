// Writes the folder's reports, from a desk of its own. For a large class that takes seconds, in which the server must answer.
import { parentPort, workerData } from "node:worker_threads";
import { OutputFolder } from "../../7-publish/output-folder.js";
import { reportsBehind } from "../../7-publish/reports.js";
import { messageOf } from "../../model/errors.js";
import { Desk, type Rewrite } from "./desk.js";
import type { Snapshot } from "./snapshot.js";

export interface News {
  notice?: string;
  rewrite?: Rewrite;
  isDone?: boolean;
}

const out: string = workerData;
const tell = (news: News): void => parentPort?.postMessage(news);
let desk: Desk | undefined;
/** An earlier server may have been killed while it wrote. */
let hasWrittenAll = false;

function needsWriting(snapshot: Snapshot): boolean {
  const { length } = snapshot.decided.journal.entries;
  const isUnchecked = length > 0 && (!hasWrittenAll || length !== snapshot.stored.journal?.entries.length);
  return !snapshot.problem && (isUnchecked || reportsBehind(snapshot.results, snapshot.stored)?.size !== 0);
}

async function write(): Promise<void> {
  desk ??= await Desk.open(out);
  if (!needsWriting(await desk.current())) return;
  const folder = await OutputFolder.open(out, () =>
    tell({ notice: `Another run is using ${out}; the reports wait for it.` }),
  );
  try {
    // That run may have graded the class again.
    const snapshot = await desk.current();
    if (!needsWriting(snapshot)) return;
    await folder.update(snapshot.results, snapshot.stored, !hasWrittenAll);
    tell({ rewrite: desk.noteStored(snapshot.results) });
    hasWrittenAll = true;
  } finally {
    await folder.close();
  }
}

parentPort?.on("message", () =>
  write().then(
    () => tell({ isDone: true }),
    (error: unknown) =>
      tell({ isDone: true, notice: `Your decisions are saved, but the reports are behind: ${messageOf(error)}` }),
  ),
);
