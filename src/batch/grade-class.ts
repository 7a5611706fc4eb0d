import { existsSync } from "node:fs";
import { join } from "node:path";
import { type LoadedAssignment, loadAssignment } from "../assignment/load.js";
import { byName } from "../files/read.js";
import { type Download, openDownload } from "../intake/download.js";
import { UsageError } from "../model/errors.js";
import { packageRoot, version } from "../model/installation.js";
import type { Results, SandboxKind, SubmissionResult } from "../model/results.js";
import { shellWord } from "../report/safe-text.js";
import type { Assessor } from "./assessment.js";
import { defaultJobs, defaultSeed, Grader, type GraderOptions } from "./grader.js";
import type { OverrideRow } from "./overrides-file.js";
import { gradeDelivery, mapLimited } from "./pipeline.js";
import { readResults } from "./results-file.js";
import { Store } from "./store.js";

export interface BatchOptions extends GraderOptions {
  only?: string;
  queue?: string;
  /** Applied to results before they are stored. */
  redact?(result: SubmissionResult): SubmissionResult;
  onNotice?(message: string): void;
  onProgress?(done: number, total: number): void;
}

export interface Batch {
  results: Results;
  /** What the output folder held before. */
  earlier?: Results;
  /** How many programs were run, and not taken from the cache. */
  ran: number;
  warnings: string[];
  /** Why programs were not fully confined, if they were not. */
  shortfall?: string;
}

/** Jobs are held in Redis, so only so many are sent ahead. */
const jobsInQueue = 500;
const weakestFirst: SandboxKind[] = ["none", "user", "bubblewrap"];

export async function gradeClass(name: string, classPath: string, options: BatchOptions): Promise<Batch> {
  return gradeLoadedClass(await loadAssignment(name), classPath, options);
}

export async function gradeLoadedClass(
  loaded: LoadedAssignment,
  classPath: string,
  options: BatchOptions,
): Promise<Batch> {
  return gradeDownload(loaded, await openDownload(classPath, ourFolders(loaded, options)), {
    ...options,
    secrets: [classPath],
  });
}

/** Folders that may lie among the students' files without being anyone's work. */
export function ourFolders(loaded: LoadedAssignment, { out }: BatchOptions): string[] {
  return [out, loaded.folder, packageRoot, process.env.GRIDGRADE_PACK].flatMap((path) => path ?? []);
}

export async function gradeDownload(
  loaded: LoadedAssignment,
  download: Download,
  options: BatchOptions,
): Promise<Batch> {
  const { out, only, onNotice } = options;
  let store: Store | undefined;
  try {
    if (only !== undefined && !download.deliveries.some(({ id }) => id === only))
      throw new UsageError(`The class has no student with the id ${only}.`);
    if (out === undefined) return withAdjustments(await assessAll(loaded, download, options), []);
    store = await Store.open(out, () => onNotice?.(`Another run is using ${out}; waiting for it to end.`));
    const earlier = await earlierResults(out, loaded, options);
    const { overridesFile, readOverrides } = await import("./overrides-file.js");
    const items = loaded.rubric.rubric.map(({ id, points }) => ({ id, maxScore: points }));
    // Read first, so that a slip in it is reported before the long wait and not after.
    const overrides = readOverrides(join(out, overridesFile), items);
    const fresh = await assessAll(loaded, download, options, store);
    const kept = only === undefined ? [] : (earlier?.submissions.filter(({ id }) => id !== only) ?? []);
    const submissions = [...fresh.results.submissions, ...kept].sort((a, b) => byName(a.id, b.id));
    const batch = await withAdjustments({ ...fresh, earlier, results: { ...fresh.results, submissions } }, overrides);
    (await import("./write-reports.js")).writeReports(out, batch.results, earlier);
    if (only === undefined) store.prune();
    return batch;
  } finally {
    store?.release();
    download.close();
  }
}

async function withAdjustments(batch: Batch, overrides: OverrideRow[]): Promise<Batch> {
  const used = weakestFirst.find((kind) => batch.results.submissions.some(({ sandbox }) => sandbox === kind));
  const results = { ...batch.results, sandbox: used ?? batch.results.sandbox };
  const isPlain = overrides.length === 0 && !results.latePolicy && !batch.earlier;
  return isPlain
    ? { ...batch, results }
    : { ...batch, ...(await import("./overrides-file.js")).adjust(results, overrides, batch.earlier) };
}

async function earlierResults(
  out: string,
  { assignment }: LoadedAssignment,
  { only, seed = defaultSeed }: BatchOptions,
): Promise<Results | undefined> {
  const file = join(out, "results.json");
  if (!existsSync(file)) return undefined;
  const earlier = await readResults(file).catch((error: unknown) => {
    throw error instanceof UsageError
      ? new UsageError(`${error.message} Move it away, or choose another --out.`)
      : error;
  });
  if (only !== undefined && (earlier.assignment !== assignment.id || earlier.seed !== seed)) {
    throw new UsageError(
      `${file} holds ${earlier.assignment} at seed ${earlier.seed}, and --only would mix it with ${assignment.id} at seed ${seed}.`,
    );
  }
  return earlier.assignment === assignment.id ? earlier : undefined;
}

async function assessAll(
  loaded: LoadedAssignment,
  download: Download,
  options: BatchOptions,
  store?: Store,
): Promise<Batch> {
  const {
    only,
    queue,
    seed = defaultSeed,
    jobs = defaultJobs(),
    cold = false,
    cache = true,
    redact,
    onProgress,
  } = options;
  const deliveries = download.deliveries.filter(({ id }) => only === undefined || id === only);
  const assessor: Assessor = queue
    ? await (await import("./queue/client.js")).openQueue(queue, loaded, options)
    : await Grader.open(loaded, options);
  const sandbox = assessor instanceof Grader ? assessor.machine.sandbox : undefined;
  try {
    const lanes = Math.ceil(jobs / deliveries.length);
    // An assessment holds all that a redacted result leaves out.
    const isPrivate = redact !== undefined && loaded.fixedCases.some(({ hidden }) => hidden);
    const pipeline = {
      loaded,
      assessor,
      store: isPrivate ? undefined : store,
      lanes,
      reuse: cache && only === undefined,
      conditions: `${seed} ${cold}`,
    };
    let [done, ran] = [0, 0];
    onProgress?.(0, deliveries.length);
    const submissions = await mapLimited(deliveries, queue ? jobsInQueue : jobs, async (delivery) => {
      const graded = await gradeDelivery(delivery, pipeline);
      ran += Number(graded.ran);
      onProgress?.(++done, deliveries.length);
      return redact?.(graded.result) ?? graded.result;
    });
    const { id, title } = loaded.assignment;
    // Students have the built-in assignment, and not the instructor's folder that changes it.
    const hasOwnCases = loaded.fixedCases.some(({ folder }) => !folder.startsWith(packageRoot));
    const replayName = hasOwnCases ? loaded.name : (loaded.builtIn ?? loaded.name);
    const results: Results = {
      format: 1,
      version,
      assignment: id,
      title,
      seed,
      sandbox: sandbox?.kind ?? "none",
      platform: download.platform,
      replayCommand: process.env.GRIDGRADE_REPLAY_COMMAND ?? `gridgrade replay ${shellWord(replayName)}`,
      estimate: loaded.settings.estimate,
      latePolicy: loaded.settings.late,
      submissions,
      ignored: download.ignored,
    };
    return { results, ran, warnings: [], shortfall: sandbox?.shortfall };
  } finally {
    await assessor.close();
  }
}
