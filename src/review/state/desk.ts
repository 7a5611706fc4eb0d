import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Action, type Entry, entryOf } from "../../6-class/journal-format.js";
import { gradebookScore } from "../../6-class/settled.js";
import { parseShares, sharesFile } from "../../6-class/shares.js";
import { appendEntry, readDecidedFor } from "../../7-publish/decision-files.js";
import { journalFileOf } from "../../7-publish/lost-decisions.js";
import { resultsFile } from "../../7-publish/output-folder.js";
import { readResults } from "../../7-publish/results-file.js";
import { type Stamps, stampsIn } from "../../7-publish/stamps.js";
import { readIfThere } from "../../files/read.js";
import { messageOf } from "../../model/errors.js";
import type { Results } from "../../model/results.js";
import { refuseIfOutdated } from "./conflicts.js";
import { refuseIfOverruled, refuseIfWrong } from "./refusals.js";
import { type Snapshot, snapshotOf, type Viewer, withEntry } from "./snapshot.js";

/** An entry, with the class on either side of it. */
export interface Step {
  before: Snapshot;
  entry: Entry;
  after: Snapshot;
}

/** results.json was written again with later decisions. Those are applied afresh anyway, so it need not be read. */
export interface Rewrite {
  from?: string;
  to?: string;
}

/**
 * The class as the folder has it now. Other programs write there too (`grade`, a spreadsheet, another server),
 * so each request first looks whether a file has changed.
 */
export class Desk {
  onChange = (): void => {};
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly out: string,
    private readonly marker: string | undefined,
    private snapshot: Snapshot,
    private stamps: Stamps,
  ) {}

  static async open(out: string, marker?: string): Promise<Desk> {
    const stamps = stampsIn(out);
    const stored = await readResults(join(out, resultsFile));
    return new Desk(out, marker, snapshotOf(stored, await readDecidedFor(out, stored), viewerOf(out, marker)), stamps);
  }

  current(): Promise<Snapshot> {
    return this.inTurn(() => this.refresh());
  }

  /** What an action would lead to, with nothing saved. */
  preview(action: Action): Promise<Step> {
    return this.inTurn(async () => trial(await this.refresh(), entryOf(action, this.marker)));
  }

  /** It resolves once the action is on disk. `seen` is how many of this marker's entries the page knew of. */
  save(action: Action, seen: number): Promise<Step> {
    return this.inTurn(async () => {
      const before = await this.refresh();
      const wanted = entryOf(action, this.marker);
      refuseIfOutdated(before, wanted, seen);
      const { after, entry } = trial(before, wanted);
      const file = journalFileOf(this.marker);
      const wasAlone = appendEntry(this.out, entry) === Number.parseInt(this.stamps[file] ?? "0", 10);
      if (wasAlone) this.stamps[file] = stampsIn(this.out)[file];
      return { before, after: this.adopt(after), entry };
    });
  }

  /** Takes note of results that were just written from this desk, which saves reading them back. */
  noteStored(stored: Results): Rewrite {
    const rewrite = { from: this.stamps[resultsFile], to: stampsIn(this.out)[resultsFile] };
    this.snapshot = { ...this.snapshot, stored };
    this.noteRewrite(rewrite);
    return rewrite;
  }

  noteRewrite({ from, to }: Rewrite): void {
    if (this.stamps[resultsFile] === from) this.stamps[resultsFile] = to;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }

  private async refresh(): Promise<Snapshot> {
    const [stamps, { snapshot }] = [stampsIn(this.out), this];
    if (isDeepStrictEqual(stamps, this.stamps) && !snapshot.problem) return snapshot;
    try {
      const isRegraded = stamps[resultsFile] !== this.stamps[resultsFile];
      const stored = isRegraded ? await readResults(join(this.out, resultsFile)) : snapshot.stored;
      // The snapshot has the decisions that results.json has yet to get.
      const decided = await readDecidedFor(this.out, isRegraded ? stored : snapshot.results);
      this.stamps = stamps;
      return this.adopt(snapshotOf(stored, decided, viewerOf(this.out, this.marker)));
    } catch (error) {
      const problem = messageOf(error);
      return problem === snapshot.problem ? snapshot : this.adopt({ ...snapshot, version: randomUUID(), problem });
    }
  }

  private adopt(snapshot: Snapshot): Snapshot {
    this.snapshot = snapshot;
    this.onChange();
    return snapshot;
  }
}

function viewerOf(out: string, marker: string | undefined): Viewer {
  const file = join(out, sharesFile);
  return { marker, shares: marker ? parseShares(readIfThere(file), file) : [] };
}

function trial(before: Snapshot, wanted: Entry): Step {
  refuseIfWrong(before, wanted);
  const asker = wanted.kind === "follow-up" && wanted.about === "regrade" && before.students.get(wanted.who[0] ?? "");
  const entry = asker ? { ...wanted, scoreThen: gradebookScore(asker) ?? undefined } : wanted;
  const after = withEntry(before, entry);
  refuseIfOverruled(after, entry);
  return { before, after, entry };
}
