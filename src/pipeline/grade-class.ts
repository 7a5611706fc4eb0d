import { type Download, openDownload } from "../1-intake/download.js";
import { withManualItems } from "../5-score/manual.js";
import { scoringOf } from "../5-score/rubric.js";
import { decide, nothingDecided } from "../6-class/decide.js";
import { handedIn } from "../6-class/teams.js";
import type { Cache } from "../7-publish/cache.js";
import type { Intent } from "../7-publish/clashes.js";
import { shellWord } from "../7-publish/formats/safe-text.js";
import type { OutputFolder } from "../7-publish/output-folder.js";
import { Shelf } from "../7-publish/shelf.js";
import { matchesPattern } from "../assignment/case-settings.js";
import { type LoadedAssignment, loadAssignment } from "../assignment/load.js";
import { byName } from "../files/read.js";
import { languageOf } from "../languages/index.js";
import type { Toolbox } from "../languages/toolbox.js";
import { checksOf } from "../model/checks.js";
import { messageOf, UsageError } from "../model/errors.js";
import { inParallel } from "../model/in-parallel.js";
import { packageRoot, version } from "../model/installation.js";
import type { Results, SandboxKind, SubmissionResult } from "../model/results.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { Assessor } from "./assessor.js";
import { type Attempt, attemptsIn, joined } from "./attempts.js";
import { gradeSubmission } from "./grade-submission.js";
import { defaultJobs, defaultSeed, Grader, type GraderOptions, openToolbox } from "./grader.js";
import { proveForGrading, starterPathsOf } from "./proof/prove.js";
import { proofWords } from "./proof/words.js";
import type { Comparison } from "./similar.js";

export interface BatchOptions extends GraderOptions {
  command?: "grade" | "check";
  only?: string;
  queue?: string;
  /** The files whose lost decisions it may go on without. */
  giveUp?: string[];
  /** Paths of code that makes no pair similar, besides what the assignment provides. */
  starter?: string[];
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
}

interface Graded {
  submissions: SubmissionResult[];
  ran: number;
  /** Absent where workers ran the programs. */
  sandbox?: Sandbox;
}

/** The most that are sent ahead, however many workers there are. */
const jobsInQueue = 500;
/** What programs print is kept on disk, but every submission and each of its verdicts takes memory. */
export const classLimits = { submissions: 10_000, checks: 400_000 } as const;
const weakestFirst: SandboxKind[] = ["none", "user", "landlock", "namespaces", "bubblewrap"];

export async function gradeClass(name: string, classPath: string, options: BatchOptions): Promise<Batch> {
  return gradeLoadedClass(await loadAssignment(name), classPath, options);
}

export async function gradeLoadedClass(
  loaded: LoadedAssignment,
  classPath: string,
  options: BatchOptions,
): Promise<Batch> {
  const download = await openDownload(classPath, ourFolders(loaded, options), loaded.assignment.commands);
  return gradeDownload(loaded, download, { ...options, secrets: [classPath] });
}

/** Folders that may lie among the students' files without being anyone's work. */
export function ourFolders(loaded: LoadedAssignment, { out }: BatchOptions): string[] {
  return [out, loaded.folder, packageRoot, process.env.GRIDGRADE_PACK].flatMap((path) => path ?? []);
}

/** The whole pipeline: each submission through the first five stages, then the class stage, then publishing. */
export async function gradeDownload(
  written: LoadedAssignment,
  download: Download,
  options: BatchOptions,
): Promise<Batch> {
  let folder: OutputFolder | undefined;
  let toolbox: Toolbox | undefined;
  try {
    const { attempts, ignored } = attemptsIn(download, written.settings.attempts);
    refuseIfTooLarge(written, attempts);
    const deliveries = chosenFrom(attempts, options);
    folder = await openOutputFolder(options);
    // The proof keeps to one core, so a compiler can start on another. Earlier results may spare every run, or refuse it.
    toolbox = options.queue || folder?.hasResults ? undefined : await openToolbox(written, options);
    const [language] = deliveries[0]?.entries.flatMap(({ path }) => languageOf(path) ?? []) ?? [];
    if (language) toolbox?.prepare(language);
    const proven = await proveForGrading(written, { ...options, toolbox });
    const { loaded } = proven;
    const intent = intentOf(loaded, options);
    const starters = starterPathsOf(written, options.starter);
    const starter =
      starters.length > 0
        ? await (await import("./starter.js")).readStarter(starters, written.assignment.commands)
        : [];
    const earlier = await folder?.admit(intent);
    const graded = await gradeEach(loaded, deliveries, { ...options, toolbox }, folder?.cache);
    // These words may name a hidden test or quote the solution, so a student's `check` gets none.
    const told = intent.command === "grade" ? proofWords(proven) : [];
    const automatic = {
      ...resultsOf(loaded, { ...download, ignored }, intent, graded, earlier),
      ...(told.length > 0 && { proof: told }),
    };
    const { provided } = loaded.assignment;
    // The attempts that count are the ones to compare.
    const stored = await folder?.decided(intent);
    const { results: decided, warnings } = decide(automatic, stored?.decided ?? nothingDecided, earlier);
    const { results, ...compared } = await withSimilar(decided, {
      provided,
      starter,
      cache: folder?.cache,
      reuse: options.cache !== false,
    });
    warnings.push(...(stored?.warnings ?? []), ...compared.warnings, ...told);
    await folder?.publish(results, intent);
    return { results, earlier, warnings, ran: graded.ran };
  } finally {
    await toolbox?.close();
    await folder?.close();
    download.close();
  }
}

/** Adds the similar pairs to a class's results. No grade depends on them, so a failure here is only a warning. */
async function withSimilar(results: Results, comparison: Comparison): Promise<Pick<Batch, "results" | "warnings">> {
  if (results.command !== "grade") return { results, warnings: [] };
  try {
    const { similarAmong } = await import("./similar.js");
    return {
      results: { ...results, similar: await similarAmong(handedIn(results.submissions), comparison) },
      warnings: [],
    };
  } catch (error) {
    return { results, warnings: [`The submissions were graded, but not compared for similarity: ${messageOf(error)}`] };
  }
}

function intentOf(
  loaded: LoadedAssignment,
  { command = "grade", seed = defaultSeed, only, giveUp }: BatchOptions,
): Intent {
  const { assignment, namedAfter, rubricId, rubric } = loaded;
  const marked = command === "grade" ? loaded.manual : [];
  const items = [...rubric.rubric, ...marked].map(({ id, points }) => ({ id, maxScore: points }));
  return {
    command,
    assignment: assignment.id,
    namedAfter,
    rubricId,
    seed,
    items,
    keepsOthers: only !== undefined,
    givesUp: giveUp,
  };
}

function refuseIfTooLarge({ rubric }: LoadedAssignment, deliveries: Attempt[]): void {
  const checks = checksOf(rubric).length;
  const most = Math.min(classLimits.submissions, Math.floor(classLimits.checks / checks));
  if (deliveries.length <= most) return;
  const why = most < classLimits.submissions ? ` for an assignment with ${checks} checks` : "";
  const what = deliveries.some(({ attempt }) => attempt) ? "attempts" : "submissions";
  throw new UsageError(
    `The class has ${deliveries.length} ${what}, and the limit is ${most}${why}. Split it, and grade each part with its own --out.`,
  );
}

function chosenFrom(deliveries: Attempt[], { only }: BatchOptions): Attempt[] {
  const chosen = deliveries.filter(({ id }) => only === undefined || id === only);
  if (chosen.length === 0)
    throw new UsageError(`The class has no student with the id ${only}. Take the id from grades.csv.`);
  return chosen;
}

/** It brings every report with it, which a `check` that writes nothing need not load. */
async function openOutputFolder({ out, onNotice }: BatchOptions): Promise<OutputFolder | undefined> {
  if (out === undefined) return undefined;
  const { OutputFolder } = await import("../7-publish/output-folder.js");
  return OutputFolder.open(out, () => onNotice?.(`Another run is using ${out}; waiting for it to end.`));
}

async function gradeEach(
  loaded: LoadedAssignment,
  deliveries: Attempt[],
  options: BatchOptions,
  cache?: Cache,
): Promise<Graded> {
  const { only, queue, seed = defaultSeed, jobs = defaultJobs(), cold = false, redact, onProgress } = options;
  const assessor: Assessor = queue
    ? await (await import("./queue/client.js")).openQueue(queue, loaded, options)
    : await Grader.open(loaded, options);
  try {
    // An assessment holds all that a redacted result leaves out.
    const isPrivate = redact !== undefined && loaded.fixedCases.some(({ hidden }) => hidden);
    const course = {
      loaded,
      assessor,
      cache: isPrivate ? undefined : cache,
      reuse: options.cache !== false && only === undefined,
      conditions: `${seed} ${cold}`,
    };
    const shelf = new Shelf();
    let [done, ran] = [0, 0];
    onProgress?.(0, deliveries.length);
    const submissions = await inParallel(deliveries, queue ? jobsInQueue : jobs, async ({ attempt, ...delivery }) => {
      const grade = (): ReturnType<typeof gradeSubmission> => gradeSubmission(delivery, course);
      const graded = await (assessor.inTurn?.(grade) ?? grade());
      ran += Number(graded.ran);
      onProgress?.(++done, deliveries.length);
      return shelf.keep({ ...(redact?.(graded.result) ?? graded.result), attempt });
    });
    return { submissions, ran, sandbox: assessor instanceof Grader ? assessor.machine.sandbox : undefined };
  } finally {
    await assessor.close();
  }
}

function resultsOf(
  loaded: LoadedAssignment,
  download: Download,
  intent: Intent,
  graded: Graded,
  earlier?: Results,
): Results {
  const fresh = new Set(graded.submissions.map(({ id }) => id));
  const kept = intent.keepsOthers ? handedIn(earlier?.submissions ?? []).filter(({ id }) => !fresh.has(id)) : [];
  const isClass = intent.command === "grade";
  const whole = graded.submissions.map((result) => (isClass ? withManualItems(result, loaded.manual) : result));
  const leftToMark = isClass ? [] : loaded.manual.map(({ id, title, points }) => ({ id, title, maxScore: points }));
  const submissions = [...joined(whole), ...kept].sort((a, b) => byName(a.id, b.id));
  // Students have the built-in assignment, and not the instructor's folder that changes it.
  const hasOwnCases = loaded.fixedCases.some(({ folder }) => !folder.startsWith(packageRoot));
  // Nor do they have the instructor's paths, so a class's reports name any other assignment by its id.
  const ownName = intent.command === "check" ? loaded.name : loaded.assignment.id;
  const replayName = (!hasOwnCases && loaded.builtIn) || ownName;
  const made = loaded.fixedCases.flatMap(({ id }) =>
    loaded.settings.made?.some((pattern) => matchesPattern(id, pattern)) ? id : [],
  );
  const weakest = weakestFirst.find((kind) => submissions.some(({ sandbox }) => sandbox === kind));
  return {
    format: 1,
    version,
    command: intent.command,
    assignment: intent.assignment,
    rubricId: intent.rubricId,
    title: loaded.assignment.title,
    seed: intent.seed,
    sandbox: weakest ?? graded.sandbox?.kind ?? "none",
    platform: download.platform,
    replayCommand: process.env.GRIDGRADE_REPLAY_COMMAND ?? `gridgrade replay ${shellWord(replayName)}`,
    estimate: loaded.settings.estimate,
    ...(leftToMark.length > 0 && { leftToMark }),
    ...(isClass && { scoring: scoringOf(loaded.rubric) }),
    ...(isClass && made.length > 0 && { made }),
    latePolicy: loaded.settings.late,
    attemptRule: loaded.settings.attempts ?? "best",
    canvas: download.canvas,
    allowances: earlier?.allowances,
    submissions,
    ignored: download.ignored,
  };
}
