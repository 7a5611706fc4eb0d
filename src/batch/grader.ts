import { availableParallelism } from "node:os";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Candidate, Examiner } from "../diagnose/examiner.js";
import { inProcess } from "../diagnose/in-process.js";
import { Toolbox } from "../languages/toolbox.js";
import { GraderFault, messageOf, Ungradable, UsageError } from "../model/errors.js";
import type { Project } from "../model/submission.js";
import { type Host, thisHost } from "../run/host.js";
import { BuildFailure } from "../run/launch.js";
import { Machine } from "../run/machine.js";
import { Runner } from "../run/runner.js";
import { inspectSource } from "../source/inspect.js";
import type { Assessment, Assessor } from "./assessment.js";
import type { GradeOptions } from "./options.js";

export const defaultSeed = 1;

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
}

/** Grades programs for one assignment on this machine. A worker uses the same one. */
export class Grader implements Assessor {
  readonly toolbox: Toolbox;
  private examiner?: Promise<Examiner>;

  private constructor(
    private readonly loaded: LoadedAssignment,
    private readonly options: GraderOptions,
    readonly machine: Machine,
  ) {
    this.toolbox = new Toolbox(machine);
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

  /** The whole way of one program: inspect, build, run, diagnose. It throws only for a bad assignment. */
  async assess(project: Project, lanes = 1): Promise<Assessment> {
    const sandbox = this.machine.sandbox.kind;
    try {
      // Cases and parsers get ready while the compiler works.
      const prepared = Promise.all([this.prepare(), inspectSource(this.loaded.assignment, project)]);
      prepared.catch(() => {});
      const evaluation = await this.withProgram(project, lanes, async (program) => {
        const [examiner, sourceFaults] = await prepared;
        return examiner.examine({ ...program, sourceFaults, deadline: this.options.deadline });
      });
      return { status: "graded", sandbox, evaluation };
    } catch (error) {
      if (error instanceof UsageError) throw error;
      if (error instanceof BuildFailure)
        return { status: "build-failed", sandbox, reason: error.message, problem: error.problem };
      if (error instanceof Ungradable) return { status: "not-graded", reason: error.message };
      const reason =
        error instanceof GraderFault ? messageOf(error) : `the grader or the assignment failed: ${messageOf(error)}`;
      return {
        status: "not-graded",
        graderFault: true,
        reason: `${reason.charAt(0).toUpperCase()}${reason.slice(1)}`.replace(/\.?$/, "."),
      };
    }
  }

  /** Builds a project, lends it out as a program, and clears up after it. */
  async withProgram<T>(project: Project, lanes: number, use: (program: Candidate) => Promise<T>): Promise<T> {
    // An empty file does nothing in any language, though only some compilers accept it.
    if (project.sources.every(({ text }) => text.trim() === "")) return use({ cold: inProcess(async () => {}) });
    const { limits, assignment } = this.loaded;
    const workspace = this.machine.newWorkspace();
    try {
      const flags = assignment.compilerFlags?.[project.language] ?? [];
      const launch = await this.toolbox.build({ project, workspace, flags, limits });
      const { cold, warm } = new Runner(workspace, launch, limits, lanes);
      return await use({ cold, lanes, ...(!this.options.cold && { warm }) });
    } finally {
      await workspace.close();
    }
  }

  prepare(): Promise<Examiner> {
    this.examiner ??= import("../diagnose/examiner.js").then(({ Examiner }) =>
      Examiner.create(this.loaded, this.options.seed ?? defaultSeed),
    );
    return this.examiner;
  }

  async close(): Promise<void> {
    try {
      await this.toolbox.close();
    } finally {
      this.machine.close();
    }
  }
}
