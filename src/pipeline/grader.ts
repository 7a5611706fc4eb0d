import { availableParallelism } from "node:os";
import { inProcess } from "../3-observe/in-process.js";
import type { Workbench } from "../4-explain/workbench.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Purpose } from "../languages/language.js";
import { BuildFailure, type Launch } from "../languages/launch.js";
import { Toolbox } from "../languages/toolbox.js";
import type { Assessment } from "../model/assessment.js";
import { GraderFault, UsageError } from "../model/errors.js";
import type { Search } from "../model/evaluation.js";
import { inParallel } from "../model/in-parallel.js";
import { slipIds } from "../model/mend.js";
import type { Project } from "../model/project.js";
import { type Runnable, runnableOf } from "../run/invocation.js";
import { Parts } from "../run/parts.js";
import { Runner } from "../run/runner.js";
import { type Host, thisHost } from "../sandbox/host.js";
import { Machine } from "../sandbox/machine.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { type Assessor, notGraded } from "./assessor.js";
import { Checkers } from "./checkers.js";
import { type FurtherCases, furtherCases } from "./derived-cases.js";
import { Examiner, outOfTime } from "./examine.js";
import { showingHalves } from "./halves.js";
import { LentSolution } from "./lent-solution.js";
import type { GradeOptions } from "./options.js";
import { rejectUnfairFailure } from "./unfair-failure.js";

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
  /** One that several graders of the assignment share. Whoever opened it closes it. */
  toolbox?: Toolbox;
}

export async function openToolbox(loaded: LoadedAssignment, options: GraderOptions): Promise<Toolbox> {
  const secrets = [loaded.folder, options.out, ...(options.secrets ?? [])].flatMap((path) => path ?? []);
  const machine = await Machine.open(options.host ?? thisHost, options.sandbox ?? "auto", secrets);
  return new Toolbox(machine, loaded.libraries);
}

/** What building and running a submission has shown so far, besides its runs. */
interface Made {
  /** Builds it. */
  start(): Promise<Runnable>;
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

function unbuilt({ message, problem }: BuildFailure, { kind }: Sandbox, search?: Search): Assessment {
  return { status: "build-failed", sandbox: kind, reason: message, problem, ...(search && { search }) };
}

/** Builds and examines programs for one assignment on this machine. A worker uses the same one. */
export class Grader implements Assessor {
  readonly machine: Machine;
  private readonly checkers: Checkers;
  private readonly solution: LentSolution;
  private examiner?: Promise<Examiner>;
  private derived?: Promise<FurtherCases>;

  private constructor(
    readonly loaded: LoadedAssignment,
    private readonly options: GraderOptions,
    readonly toolbox: Toolbox,
  ) {
    this.machine = toolbox.machine;
    this.checkers = new Checkers(loaded, this.machine, toolbox);
    this.solution = new LentSolution(loaded, (solution, use) => this.withProgram(solution, use));
  }

  static async open(loaded: LoadedAssignment, options: GraderOptions): Promise<Grader> {
    return new Grader(loaded, options, options.toolbox ?? (await openToolbox(loaded, options)));
  }

  async conditions({ entry }: Project): Promise<string> {
    const toolchain = await this.toolbox.toolchain(entry).catch(() => undefined);
    return JSON.stringify([toolchain?.program, toolchain?.version, this.machine.sandbox.kind]);
  }

  /** It throws only for a bad assignment. */
  async assess(project: Project): Promise<Assessment> {
    try {
      // The cases get ready while the compiler works.
      this.prepare().catch(() => {});
      return await this.withBench(project, (made) => this.assessWith(project, made));
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return notGraded(error, "the grader or the assignment failed");
    }
  }

  /** Builds a project, lends it out as a program, and clears up after it. */
  withProgram<T>(project: Project, use: (program: Runnable, made: Made) => Promise<T>): Promise<T> {
    return this.withBench(project, async (made) => use(await made.start(), made));
  }

  private async assessWith(project: Project, made: Made): Promise<Assessment> {
    const { notes, runner, parts } = made;
    const { proof, reference, rubric } = this.loaded;
    const { sandbox } = this.machine;
    const countsHalves = reference !== undefined || proof?.leavesHalves === false;
    const graded = (program: Runnable, source: Project): Runnable =>
      countsHalves ? program : showingHalves(program, source, made.bench.programOf);
    const bench: Workbench = {
      ...made.bench,
      programOf: (copy, purpose) =>
        purpose ? made.bench.programOf(copy, purpose) : graded(made.bench.programOf(copy), copy),
    };
    const occasion = {
      project,
      endBy: this.options.deadline,
      ...(this.options.hints !== false && { bench, derivedCases: async () => (await this.derive()).cases }),
    };
    try {
      const program = graded(await made.start(), project);
      const evaluation = await (await this.prepare()).examine(program, occasion);
      const isDisputed = evaluation.checks.some(
        ({ id, verdict }) => verdict !== "passed" && proof?.disputed.includes(id),
      );
      rejectUnfairFailure(evaluation, rubric, project, { runner, sandbox });
      const { hints, mend, lacksHints = made.lackedSolution } = evaluation;
      if (parts?.buildFailure && evaluation.partial && this.chargesSlips) throw new GraderFault(outOfTime);
      if (parts?.buildFailure)
        return unbuilt(parts.buildFailure, sandbox, { hints, mend, lacksHints, notes: evaluation.notes });
      return {
        status: "graded",
        sandbox: sandbox.kind,
        evaluation: {
          ...evaluation,
          notes: [...notes, ...evaluation.notes],
          ...(isDisputed && { held: "it fails a test that the instructor's own solution fails too" }),
          ...(lacksHints && { lacksHints }),
        },
      };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      const search = await (await this.prepare()).mendUnbuilt(error.problem, occasion);
      return unbuilt(error, sandbox, search && { ...search, ...(made.lackedSolution && { lacksHints: true }) });
    }
  }

  private async withBench<T>(project: Project, use: (made: Made) => Promise<T>): Promise<T> {
    const { limits, assignment } = this.loaded;
    const workspace = this.machine.newWorkspace();
    const runner = new Runner(workspace, limits);
    const notes = new Set<string>();
    const launches: Launch[] = [];
    const rebuild = async (part: Project, purpose?: Purpose): Promise<Launch> => {
      const flags = assignment.compilerFlags?.[part.language] ?? [];
      const launch = await this.toolbox.build({ project: part, workspace, flags, limits, purpose });
      // A trial or a repair only sifts edits, so it is the same under --cold.
      if (purpose === "trial") return { ...launch, isTrial: true, explain: async () => ({ message: "" }) };
      if (purpose === "repair") return { ...launch, isTrial: true, wordsCrashes: true };
      return this.options.cold ? { ...launch, runsAlone: true, skipsSleeps: false } : launch;
    };
    const build = async (part: Project): Promise<Launch> => {
      const launch = await rebuild(part);
      for (const note of launch.notes ?? []) notes.add(note);
      launches.push(launch);
      return launch;
    };
    try {
      const programs = assignment.starts?.flatMap((start) => start?.program ?? []) ?? [];
      const starts = this.options.cold ? [] : assignment.starts?.flatMap((start) => start ?? []);
      const parts = project.parts && new Parts(project, { runner, programs, build, starts });
      // An empty file does nothing in any language, though only some compilers accept it.
      const isEmpty = project.sources.every(({ text }) => text.trim() === "");
      const start = async (): Promise<Runnable> =>
        this.checkers.watching(parts?.run ?? (isEmpty ? doesNothing : runner.programOf(await build(project), project)));
      const bench: Workbench = {
        decidesPoints: this.chargesSlips,
        programOf: (copy, purpose) =>
          this.checkers.watching(
            new Parts(copy, { runner, programs, isStrict: true, build: (part) => rebuild(part, purpose) }).run,
          ),
        warnings: async () =>
          (await inParallel(launches.slice(0, maxWarnedBuilds), 1, async (launch) => launch.warnings?.() ?? [])).flat(),
        answered: (statements, like) => this.solution.answered(statements, like),
        derivedCases: async () => {
          const { cases, fault } = await this.derivedCases();
          made.lackedSolution ||= fault !== undefined;
          return cases;
        },
      };
      const made: Made = { start, notes, runner, parts, bench, lackedSolution: false };
      return await use(made);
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
        `slips have a cost, and the instructor's solution ${further.fault}; gridgrade verify says more`,
      );
    return further;
  }

  prepare(): Promise<Examiner> {
    this.examiner ??= Examiner.create(this.loaded, this.options.seed ?? defaultSeed);
    return this.examiner;
  }

  async close(): Promise<void> {
    try {
      await this.solution.close();
      await this.checkers.close();
    } finally {
      if (!this.options.toolbox) await this.toolbox.close();
    }
  }

  private get chargesSlips(): boolean {
    return slipIds.some((id) => this.loaded.rubric.costs?.[id] !== undefined);
  }

  private derive(): Promise<FurtherCases> {
    this.derived ??= furtherCases(this.loaded, (solution, use) => this.withProgram(solution, use));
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
    return await grader.assess(project);
  } finally {
    await grader.close();
  }
}
