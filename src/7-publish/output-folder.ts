import { appendFileSync, existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { lock } from "proper-lockfile";
import type { Decided } from "../6-class/decide.js";
import { overridesHeader } from "../6-class/overrides-csv.js";
import { readIfThere } from "../files/read.js";
import { removeFile } from "../files/remove.js";
import { writeAtomically } from "../files/write.js";
import { writePartsAtomically } from "../files/write-parts.js";
import { codeOf, GraderFault, UsageError } from "../model/errors.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { Cache } from "./cache.js";
import { clashWith, type Intent } from "./clashes.js";
import { journalsIn, readDecided, refuseLosses } from "./decision-files.js";
import { changesCsv } from "./formats/changes.js";
import { resultsJson } from "./formats/results-json.js";
import { overridesFile } from "./lost-decisions.js";
import { reportsBehind, reportsOf, studentReportPaths } from "./reports.js";
import { readResults } from "./results-file.js";

export const resultsFile = "results.json";
const changesFile = "score-changes.csv";
/** All that is only for gridgrade's own use goes here, files that are half written included. */
const ownFolder = ".gridgrade";
/** The lock of a run that was killed is taken over after this long. */
const staleMilliseconds = 10_000;

/** Whether results there go with the folder's decisions, and are no copy that was put somewhere else. */
export function isOutputFolder(out: string): boolean {
  return [ownFolder, overridesFile].some((name) => existsSync(join(out, name))) || journalsIn(out).length > 0;
}

/** People name the folder, or the results in it. */
export function outputFolderAt(path: string): string {
  return basename(path) === resultsFile ? dirname(path) : path;
}

function makeOwnFolder(out: string): string {
  const own = join(out, ownFolder);
  const isOurs = existsSync(own) || existsSync(join(out, resultsFile));
  const inTheWay = isOurs ? undefined : ["index.html", "grades.csv"].find((name) => existsSync(join(out, name)));
  if (inTheWay)
    throw new UsageError(`${join(out, inTheWay)} was not written by gridgrade; move it away, or choose another --out.`);
  try {
    mkdirSync(own, { recursive: true });
  } catch (error) {
    if (codeOf(error) === "ENOSPC") throw error;
    throw new UsageError(
      `Results cannot be written to ${out}: it is not a folder that you may write in. Choose another --out.`,
    );
  }
  return own;
}

/** Of a result that is about to be replaced, only the scores and decisions matter. The copy lets go of the file's text. */
function withoutRuns({ outcomes, automatic, otherAttempts, ...result }: SubmissionResult): SubmissionResult {
  const none = { findings: [], checks: [] };
  return structuredClone({ ...result, ...none, sources: [], automatic: automatic && { ...automatic, ...none } });
}

/** The one owner of an output folder: nothing else writes or deletes there. Only one run at a time holds it. */
export class OutputFolder {
  readonly cache: Cache;
  private earlier?: Results;
  private unlock?: () => Promise<void>;
  private hasLostLock = false;

  private constructor(
    private readonly out: string,
    private readonly own: string,
  ) {
    this.cache = new Cache(own);
  }

  /** Waits for any other run on the same folder to end. */
  static async open(out: string, onWait: () => void): Promise<OutputFolder> {
    const folder = new OutputFolder(out, makeOwnFolder(out));
    const options = {
      lockfilePath: join(folder.own, "in-use"),
      stale: staleMilliseconds,
      update: 1000,
      onCompromised: (): void => {
        folder.hasLostLock = true;
      },
    };
    for (let attempt = 0; ; attempt++) {
      folder.unlock = await lock(folder.own, options).catch((error: unknown) => {
        if (codeOf(error) === "ELOCKED") return undefined;
        throw error;
      });
      if (folder.unlock) return folder;
      if (attempt === 0) onWait();
      await delay(100);
    }
  }

  get hasResults(): boolean {
    return existsSync(join(this.out, resultsFile));
  }

  /** What the folder holds from before. It refuses a run that would spoil that, before any program is run. */
  async admit(intent: Intent): Promise<Results | undefined> {
    const file = join(this.out, resultsFile);
    if (this.hasResults) {
      this.earlier = await readResults(file, intent.keepsOthers ? undefined : { keep: withoutRuns }).catch(
        (error: unknown) => {
          throw error instanceof UsageError
            ? new UsageError(`${error.message} Move it away, or choose another --out.`)
            : error;
        },
      );
      const clash = clashWith(this.earlier, intent) ?? this.clashOfFolders(intent);
      if (clash) throw new UsageError(`${file} ${clash}.`);
    }
    await this.decided(intent);
    return this.earlier;
  }

  /** Read again when the runs are over, since a person may have gone on deciding meanwhile. */
  async decided({ items, givesUp }: Intent): Promise<{ decided: Decided; warnings: string[] }> {
    const decided = await readDecided(this.out, items);
    const losses = this.earlier ? refuseLosses(this.out, this.earlier, decided, givesUp) : [];
    return { decided, warnings: losses.map(({ file, words }) => `Given up: ${file} ${words}.`) };
  }

  /** Writes the results and every report. */
  async publish(results: Results, { namedAfter, keepsOthers }: Intent): Promise<void> {
    await this.writeResults(results, this.earlier);
    if (!existsSync(join(this.out, overridesFile))) this.write(overridesFile, overridesHeader);
    this.write(join(ownFolder, "assignment-folder"), namedAfter ? realpathSync(namedAfter) : "");
    await this.writeReports(results, this.earlier);
    if (!keepsOthers) this.cache.prune();
  }

  /** Also adds to the record of the scores that have changed since `earlier`. */
  private async writeResults(results: Results, earlier?: Results): Promise<void> {
    this.refuseIfTakenOver();
    await writePartsAtomically(join(this.out, resultsFile), resultsJson(results), join(this.own, "results.partial"));
    const record = join(this.out, changesFile);
    const rows = earlier && results.command === "grade" ? changesCsv(results, earlier, !existsSync(record)) : "";
    if (rows !== "") appendFileSync(record, rows);
  }

  /** Brings the folder up to date with new decisions or allowances, for which no program is run. */
  async update(results: Results, stored: Results, rewritesAll = false): Promise<void> {
    await this.writeReports(results, stored, rewritesAll ? undefined : reportsBehind(results, stored));
    await this.writeResults(results, stored);
  }

  /** Removes the reports of students who have left, and pauses between the others' so that the lock is kept fresh. */
  private async writeReports(results: Results, earlier?: Results, only?: ReadonlySet<string>): Promise<void> {
    const current = new Set(studentReportPaths(results));
    for (const path of earlier ? studentReportPaths(earlier) : []) {
      if (!current.has(path)) removeFile(join(this.out, path));
    }
    for (const [path, content] of reportsOf(results, only)) {
      this.refuseIfTakenOver();
      this.write(path, content);
      await setImmediate();
    }
  }

  async close(): Promise<void> {
    if (!this.hasLostLock) await this.unlock?.();
  }

  private refuseIfTakenOver(): void {
    if (this.hasLostLock) throw new GraderFault(`Another run has taken over ${this.out}. Run the same command again.`);
  }

  /** Two assignments have one id if both take it from a folder of the same name, as week1/tests and week2/tests do. */
  private clashOfFolders({ namedAfter, rubricId }: Intent): string | undefined {
    const before = readIfThere(join(this.own, "assignment-folder"))?.toString();
    const isAnother = namedAfter && before && existsSync(before) && before !== realpathSync(namedAfter);
    if (!isAnother || this.earlier?.rubricId === rubricId) return undefined;
    return `holds the results of the assignment in ${before}; choose another --out`;
  }

  /** Leaves a file that already holds the content alone, since reading is much cheaper than replacing. */
  private write(path: string, content: string): void {
    const file = join(this.out, path);
    if (readIfThere(file)?.toString() !== content) writeAtomically(file, content, join(this.own, "report.partial"));
  }
}
