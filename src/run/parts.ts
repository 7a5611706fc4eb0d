import { posix } from "node:path";
import { shipped } from "../languages/index.js";
import { BuildFailure, type Launch } from "../languages/launch.js";
import type { NamedCase } from "../model/case.js";
import { GraderFault, isMissing } from "../model/errors.js";
import { isProject, type Project } from "../model/project.js";
import type { Start } from "../model/start.js";
import type { Problem } from "../model/transcript.js";
import { runningCalls } from "./calls.js";
import { runningCommand } from "./command-tests.js";
import { Confirmer } from "./confirm.js";
import type { Invocation, Runnable, RunResult } from "./invocation.js";
import { blamingWhatIsMissing, liesInOwnSource, missingFile } from "./missing.js";
import type { Runner } from "./runner.js";
import { forFramework } from "./test-reports.js";
import { togetherWith } from "./together.js";
import { UnitTestRuns } from "./unit-tests.js";

export interface Workshop {
  runner: Runner;
  /** The names of the programs that cases ask for. */
  programs: string[];
  build(part: Project): Promise<Launch>;
  /** Given where a suite's files may be run together. */
  starts?: Start[];
  /** A failed build is thrown, and not turned into a failed run. */
  isStrict?: boolean;
}

function notStarted(problem: Problem): RunResult {
  return { turns: [{ printed: "" }], stderr: "", ending: "crashed", problem, notStarted: true };
}

function rejectBrokenDriver({ sources }: Project, { file, line }: Problem): void {
  const source = sources.find(({ isGiven, handedInAs }) => isGiven && handedInAs === file);
  if (source && shipped(source)?.missing.isBroken(source))
    throw new GraderFault(`the assignment's own ${posix.basename(source.path)} has a syntax error, at line ${line}`);
}

function withCall(part: Project, { from, to }: NonNullable<NamedCase["call"]>): Project {
  const { path, text } = part.entry;
  const entry = { ...part.entry, text: text.replace(from, () => to) };
  const bytes = Buffer.from(String(part.files.get(path)).replace(from, () => to));
  const sources = part.sources.map((source) => (source === part.entry ? entry : source));
  return { ...part, entry, sources, files: new Map(part.files).set(path, bytes) };
}

/** A submission whose cases start different things. Each is built when it is first needed, and fails alone. */
export class Parts {
  private readonly built = new Map<Project | string, Promise<Runnable>>();
  private readonly passedTogether = new Map<string, Promise<ReadonlyMap<string, RunResult>> | undefined>();
  private readonly confirmer = new Confirmer();
  private hasStartedAny = false;
  private ownFailure?: BuildFailure;

  constructor(
    private readonly whole: Project,
    private readonly workshop: Workshop,
  ) {}

  /** The error in the student's own source, if nothing could be started. It never comes from a hidden case. */
  get buildFailure(): BuildFailure | undefined {
    return this.hasStartedAny ? undefined : this.ownFailure;
  }

  readonly run: Runnable = async (invocation) => {
    const start = invocation.kase?.start;
    const part = this.whole.parts?.get(start?.id) ?? this.whole;
    if (!isProject(part)) return notStarted(part);
    const passed = start?.suite && (await this.together(start, invocation));
    const isVouchedFor = passed && start.unitTests?.tests.every(({ name }) => passed.has(name));
    const vouched = isVouchedFor && passed.get(invocation.kase?.test?.name ?? "");
    if (vouched) {
      this.hasStartedAny = true;
      return vouched;
    }
    const { call } = invocation.kase ?? {};
    const key = call ? JSON.stringify([start?.id, call]) : part;
    const built = this.built.get(key) ?? this.build(call ? withCall(part, call) : part, start);
    this.built.set(key, built);
    try {
      const run = await (await built)(invocation);
      this.hasStartedAny = true;
      const problem = run.problem && blamingWhatIsMissing(run.problem, part, false);
      return { ...run, problem, driver: posix.basename(part.entry.handedInAs) };
    } catch (error) {
      if (this.workshop.isStrict) throw error;
      const missing = isMissing(error) && missingFile(error.library, this.whole, this.workshop.programs);
      if (missing) return notStarted(missing);
      if (!(error instanceof BuildFailure)) throw error;
      rejectBrokenDriver(part, error.problem);
      if (liesInOwnSource(error.problem, part) && !invocation.kase?.hidden) this.ownFailure ??= error;
      return notStarted(blamingWhatIsMissing(error.problem, part, true));
    }
  };

  /** Whatever goes wrong here is met again, and reported, as each file is run by itself. */
  private together(start: Start, invocation: Invocation): Promise<ReadonlyMap<string, RunResult>> | undefined {
    if (this.passedTogether.has(start.id)) return this.passedTogether.get(start.id);
    const { project, starts = [start] } = togetherWith(start, this.workshop.starts ?? [], this.whole) ?? {};
    const run = async (part: Project): Promise<ReadonlyMap<string, RunResult>> => {
      const launch = forFramework(await this.workshop.build(part), part);
      const tests = starts.flatMap(({ unitTests }) => unitTests?.tests ?? []);
      return new UnitTestRuns(this.workshop.runner.programOf(launch, part), launch, tests).passing(invocation);
    };
    const passed = project && run(project).catch(() => new Map());
    for (const each of starts) this.passedTogether.set(each.id, passed);
    return passed;
  }

  private async build(part: Project, start?: Start): Promise<Runnable> {
    const launch = forFramework(await this.workshop.build(part), part);
    const program = this.workshop.runner.programOf(launch, part, this.confirmer);
    if (start?.calls) return runningCalls(program, launch, part);
    if (!start?.unitTests) return program;
    if (part.framework === "command") return runningCommand(program, start.suite?.report);
    const runs = new UnitTestRuns(program, launch, start.unitTests.tests, part.independentTests);
    return (invocation) => runs.run(invocation.kase?.test?.name ?? "", invocation);
  }
}
