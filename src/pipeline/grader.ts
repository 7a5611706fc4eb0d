import { availableParallelism } from "node:os";
import { inProcess } from "../3-observe/in-process.js";
import { Parts } from "../3-observe/parts/parts.js";
import { Runner } from "../3-observe/process/runner.js";
import { type Runnable, runnableOf } from "../3-observe/runnable.js";
import type { Workbench } from "../4-explain/hints/workbench.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Purpose } from "../languages/language.js";
import { BuildFailure, type Launch } from "../languages/launch.js";
import { Toolbox } from "../languages/toolbox.js";
import type { Assessment } from "../model/assessment.js";
import type { Rubric } from "../model/assignment.js";
import { checksOf, isRemark } from "../model/checks.js";
import { GraderFault, Ungradable, UsageError } from "../model/errors.js";
import type { Evaluation } from "../model/evaluation.js";
import { oneSlip } from "../model/general-findings.js";
import { inParallel } from "../model/in-parallel.js";
import type { Project } from "../model/project.js";
import { type Host, thisHost } from "../sandbox/host.js";
import { Machine } from "../sandbox/machine.js";
import { type Assessor, notGraded } from "./assessor.js";
import { Checkers } from "./checkers.js";
import { type FurtherCases, furtherCases } from "./derived-cases.js";
import { Examiner } from "./examine.js";
import { showingHalves } from "./halves.js";
import type { GradeOptions } from "./options.js";

export const defaultSeed = 1;
/** Each driver's build holds the same files of the student's again. */
const maxWarnedBuilds = 3;

/** One more than the cores, since a program and the grader take turns, and each then leaves a core idle. */
export function defaultJobs(): number {
  return availableParallelism() + 1;
}

export interface GraderOptions extends GradeOptions {
  /** Paths that programs must not read, besides the assignment and gridgrade itself. */
  secrets?: string[];
  /** By `Date.now()`. */
  deadline?: number;
  host?: Host;
  /** False where nobody will read them. */
  hints?: boolean;
}

/** What building and running a submission has shown so far, besides its runs. */
interface Made {
  notes: ReadonlySet<string>;
  runner: Runner;
  parts?: Parts;
  bench: Workbench;
  /** Its hints called for a solution that did not work. */
  lackedSolution: boolean;
}

const doesNothing = runnableOf({
  play: async (script) => ({ ...(await inProcess(async () => {}).play(script)), exitStatus: 0 }),
});

/** A failure that may be due to how we ran the program is not the student's to pay for. */
function rejectUnfairFailure(evaluation: Evaluation, rubric: Rubric, project: Project, runner: Runner): void {
  const onRuns = new Set(checksOf(rubric).flatMap((check) => (check.source || isRemark(check) ? [] : check.id)));
  const checks = evaluation.checks.filter(({ id }) => onRuns.has(id));
  if (checks.every(({ verdict }) => verdict === "passed")) return;
  if (runner.wasShortOfDisk)
    throw new GraderFault("the temporary disk was nearly full while it ran. Free some space, and grade again");
  const isHelpless =
    checks.some(({ verdict }) => verdict === "crashed") || !checks.some(({ verdict }) => verdict === "passed");
  const obstacle = project.sources.find(({ outline }) => outline.obstacle)?.outline.obstacle;
  if (isHelpless && obstacle) throw new Ungradable(obstacle);
  const ours = isHelpless && runner.obstacleIn(project.sources);
  if (ours) throw new GraderFault(ours);
}

/** Builds and examines programs for one assignment on this machine. A worker uses the same one. */
export class Grader implements Assessor {
  readonly toolbox: Toolbox;
  private readonly checkers: Checkers;
  private examiner?: Promise<Examiner>;
  private derived?: Promise<FurtherCases>;

  private constructor(
    readonly loaded: LoadedAssignment,
    private readonly options: GraderOptions,
    readonly machine: Machine,
  ) {
    this.toolbox = new Toolbox(machine, loaded.libraries);
    this.checkers = new Checkers(loaded, machine, this.toolbox, options.jobs ?? defaultJobs());
  }

  static async open(loaded: LoadedAssignment, options: GraderOptions): Promise<Grader> {
    const secrets = [loaded.folder, options.out, ...(options.secrets ?? [])].flatMap((path) => path ?? []);
    return new Grader(
      loaded,
      options,
      await Machine.open(options.host ?? thisHost, options.sandbox ?? "auto", secrets),
    );
  }

  async conditions({ language }: Project): Promise<string> {
    const toolchain = await this.toolbox.toolchain(language).catch(() => undefined);
    return JSON.stringify([toolchain?.program, toolchain?.version, this.machine.sandbox.kind]);
  }

  /** It throws only for a bad assignment. */
  async assess(project: Project, lanes = 1): Promise<Assessment> {
    const sandbox = this.machine.sandbox.kind;
    try {
      // The cases get ready while the compiler works.
      this.prepare().catch(() => {});
      return await this.withProgram(project, lanes, async (program, made) => {
        const { notes, runner, parts, bench } = made;
        const { proof, reference } = this.loaded;
        const countsHalves = reference !== undefined || proof?.leavesHalves === false;
        const graded = countsHalves ? program : showingHalves(program, project, bench.programOf);
        const evaluation = await (await this.prepare()).examine(graded, {
          project,
          endBy: this.options.deadline,
          ...(this.options.hints !== false && { bench, derivedCases: async () => (await this.derive()).cases }),
        });
        const isDisputed = evaluation.checks.some(
          ({ id, verdict }) => verdict !== "passed" && proof?.disputed.includes(id),
        );
        rejectUnfairFailure(evaluation, this.loaded.rubric, project, runner);
        if (parts?.buildFailure) throw parts.buildFailure;
        return {
          status: "graded",
          sandbox,
          evaluation: {
            ...evaluation,
            notes: [...notes, ...evaluation.notes],
            ...(isDisputed && { held: "it fails a test that the instructor's own solution fails too" }),
            ...(made.lackedSolution && { lacksHints: true }),
          },
        };
      });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      if (error instanceof BuildFailure)
        return { status: "build-failed", sandbox, reason: error.message, problem: error.problem };
      return notGraded(error, "the grader or the assignment failed");
    }
  }

  /** Builds a project, lends it out as a program, and clears up after it. */
  async withProgram<T>(
    project: Project,
    lanes: number,
    use: (program: Runnable, made: Made) => Promise<T>,
  ): Promise<T> {
    const { limits, assignment } = this.loaded;
    const workspace = this.machine.newWorkspace();
    const runner = new Runner({ workspace, limits, lanes });
    const notes = new Set<string>();
    const launches: Launch[] = [];
    const rebuild = async (part: Project, purpose?: Purpose): Promise<Launch> => {
      const flags = assignment.compilerFlags?.[part.language] ?? [];
      const launch = await this.toolbox.build({ project: part, workspace, flags, limits, purpose });
      // A trial only sifts edits. It stays warm, so that the same budget reaches the same ones.
      if (purpose === "trial") return { ...launch, explain: async () => ({ message: "" }) };
      return this.options.cold ? { ...launch, canRunWarm: false, skipsSleeps: false } : launch;
    };
    const build = async (part: Project): Promise<Launch> => {
      const launch = await rebuild(part);
      for (const note of launch.notes ?? []) notes.add(note);
      launches.push(launch);
      return launch;
    };
    try {
      const programs = assignment.starts?.flatMap((start) => start?.program ?? []) ?? [];
      const parts = project.parts && new Parts(project, { lanes, runner, programs, build });
      // An empty file does nothing in any language, though only some compilers accept it.
      const isEmpty = project.sources.every(({ text }) => text.trim() === "");
      const program =
        parts ??
        (isEmpty ? doesNothing : runner.programOf({ launch: await build(project), entry: project.entry.path }));
      const bench: Workbench = {
        decidesPoints: this.chargesSlips,
        programOf: (copy, purpose) =>
          this.checkers.watching(
            new Parts(copy, { lanes, runner, programs, isStrict: true, build: (part) => rebuild(part, purpose) }),
          ),
        warnings: async () =>
          (await inParallel(launches.slice(0, maxWarnedBuilds), 1, async (launch) => launch.warnings?.() ?? [])).flat(),
        derivedCases: async () => {
          const { cases, fault } = await this.derivedCases();
          made.lackedSolution ||= fault !== undefined;
          return cases;
        },
      };
      const made: Made = { notes, runner, parts, bench, lackedSolution: false };
      return await use(this.checkers.watching(program), made);
    } finally {
      await workspace.close();
    }
  }

  /** The inputs that keep an edit from only fitting the tests. They are made when a program first needs them. */
  async derivedCases(): Promise<FurtherCases> {
    const further = await this.derive();
    // Grading needs no solution, unless points depend on which edits are believed.
    if (further.fault && this.chargesSlips)
      throw new GraderFault(
        `the finding ${oneSlip} has a cost, and the instructor's solution ${further.fault}; gridgrade verify says more`,
      );
    return further;
  }

  prepare(): Promise<Examiner> {
    this.examiner ??= Examiner.create(this.loaded, this.options.seed ?? defaultSeed);
    return this.examiner;
  }

  async close(): Promise<void> {
    try {
      await this.checkers.close();
      await this.toolbox.close();
    } finally {
      this.machine.close();
    }
  }

  private get chargesSlips(): boolean {
    return this.loaded.rubric.costs?.[oneSlip] !== undefined;
  }

  private derive(): Promise<FurtherCases> {
    this.derived ??= furtherCases(this.loaded, (solution, use) => this.withProgram(solution, 1, use));
    return this.derived;
  }
}

/** Assesses one of the instructor's own programs, with a grader of its own. */
export async function assessAlone(
  loaded: LoadedAssignment,
  project: Project,
  options: GraderOptions,
): Promise<Assessment> {
  const grader = await Grader.open(loaded, options);
  try {
    return await grader.assess(project, options.jobs ?? defaultJobs());
  } finally {
    await grader.close();
  }
}
