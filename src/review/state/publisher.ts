import { OutputFolder } from "../../7-publish/output-folder.js";
import { messageOf } from "../../model/errors.js";
import type { SubmissionResult } from "../../model/results.js";
import type { Desk } from "./desk.js";
import type { Snapshot } from "./snapshot.js";

const idleMilliseconds = 2000;

/** The students whose reports are behind, or undefined if a test was ruled on, which everyone's report tells. */
function behindIn({ stored, results }: Snapshot): Set<string> | undefined {
  if (JSON.stringify(stored.rulings) !== JSON.stringify(results.rulings)) return undefined;
  const gist = (result?: SubmissionResult): string => JSON.stringify([result?.decisions, result?.finalScore]);
  return new Set(
    results.submissions.flatMap((each, at) => (gist(each) === gist(stored.submissions[at]) ? [] : each.id)),
  );
}

/** Brings the folder's reports up to date when the instructor pauses. The journal alone is what keeps a decision. */
export class Publisher {
  private timer?: NodeJS.Timeout;
  private writing: Promise<void> = Promise.resolve();
  /** An earlier server may have been killed while it wrote. */
  private hasWrittenAll = false;

  constructor(
    private readonly desk: Desk,
    private readonly notify: (message: string) => void,
  ) {
    desk.onChange = () => this.schedule();
    this.schedule();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.writing = this.writing
      .then(() => this.write())
      .catch((error: unknown) =>
        this.notify(`Your decisions are saved, but the reports are behind: ${messageOf(error)}`),
      );
    return this.writing;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), idleMilliseconds).unref();
  }

  private needsWriting(snapshot: Snapshot): boolean {
    const isUnchecked = !this.hasWrittenAll && snapshot.decided.journal.entries.length > 0;
    return !snapshot.problem && (isUnchecked || behindIn(snapshot)?.size !== 0);
  }

  private async write(): Promise<void> {
    const { out } = this.desk;
    if (!this.needsWriting(await this.desk.current())) return;
    const folder = await OutputFolder.open(out, () =>
      this.notify(`Another run is using ${out}; the reports wait for it.`),
    );
    try {
      // That run may have graded the class again.
      const snapshot = await this.desk.current();
      if (!this.needsWriting(snapshot)) return;
      await folder.refreshReports(snapshot.results, this.hasWrittenAll ? behindIn(snapshot) : undefined);
      folder.writeResults(snapshot.results);
      this.desk.noteStored(snapshot.results);
      this.hasWrittenAll = true;
    } finally {
      await folder.close();
    }
  }
}
