// Writes the folder's reports, from a desk of its own. For a large class that takes seconds, in which the server must answer.
import { parentPort, workerData } from "node:worker_threads";
import { OutputFolder } from "../../7-publish/output-folder.js";
import { messageOf } from "../../model/errors.js";
import type { Results, SubmissionResult } from "../../model/results.js";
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

/** The students whose reports are behind, or undefined if a ruling or a member's own result bears on others' too. */
function behindIn({ stored, results }: Snapshot): Set<string> | undefined {
  const outline = ({ rulings, question, submissions }: Results): string =>
    JSON.stringify([rulings, question, submissions.map(({ id }) => id)]);
  if (outline(stored) !== outline(results)) return undefined;
  const gist = (result?: SubmissionResult): string => JSON.stringify([result?.decisions, result?.finalScore]);
  return new Set(
    results.submissions.flatMap((each, at) => (gist(each) === gist(stored.submissions[at]) ? [] : each.id)),
  );
}

function needsWriting(snapshot: Snapshot): boolean {
  const { length } = snapshot.decided.journal.entries;
  const isUnchecked = length > 0 && (!hasWrittenAll || length !== snapshot.stored.journal?.entries.length);
  return !snapshot.problem && (isUnchecked || behindIn(snapshot)?.size !== 0);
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
    await folder.writeReports(snapshot.results, snapshot.stored, hasWrittenAll ? behindIn(snapshot) : undefined);
    await folder.writeResults(snapshot.results);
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
