import { join, posix } from "node:path";
import { parse } from "../2-parse/project.js";
import { problemOf } from "../4-explain/run-words.js";
import { assetsAt } from "../assignment/assets.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { BuildFailure } from "../languages/launch.js";
import type { Toolbox } from "../languages/toolbox.js";
import { type Comparison, type NamedCase, typedText } from "../model/case.js";
import { GraderFault, messageOf } from "../model/errors.js";
import { hashOf } from "../model/hash.js";
import { defaultLimits, type Limits } from "../model/limits.js";
import { printedText } from "../model/transcript.js";
import { invocationOf, type Runnable, type RunResult } from "../run/invocation.js";
import { Runner } from "../run/runner.js";
import type { Machine } from "../sandbox/machine.js";
import type { Workspace } from "../sandbox/workspace.js";

type Ruling = NonNullable<RunResult["ruling"]>;

/** Kattis's convention. */
const [accepted, rejected] = [42, 43];
const messageFiles = ["feedback/teammessage.txt", "feedback/judgemessage.txt"];
const limits: Limits = { ...defaultLimits, cpuSeconds: 20, wallSeconds: 10, memoryMb: 2048, outputMb: 8 };
const longestMessage = 500;

/** A program round a checker that is a function, so that it too cannot hang or harm the grader. */
function callerOf(path: string, tools: string): string {
  const [checker, helper] = [`./${posix.basename(path)}`, join(tools, "typescript", "call-checker.cjs")];
  return `import check from ${JSON.stringify(checker)};\nmodule.require(${JSON.stringify(helper)})(check);\n`;
}

/** Runs the instructor's checkers, each built once and confined like any program. */
export class Checkers {
  private readonly programs = new Map<string, Promise<Runnable>>();
  private readonly rulings = new Map<string, Promise<Ruling>>();
  private workspace?: Workspace;
  private runner?: Runner;

  constructor(
    private readonly loaded: LoadedAssignment,
    private readonly machine: Machine,
    private readonly toolbox: Toolbox,
  ) {}

  /** The same program, whose runs come with the checker's ruling where their case has one. */
  watching(program: Runnable): Runnable {
    return async (invocation) => {
      const { kase, faultsIn } = invocation;
      if (kase?.comparison?.mode !== "checker") return program(invocation);
      const { comparison } = kase;
      const ruled = async (run: RunResult): Promise<RunResult> => {
        if (run.ending !== "exited") return run;
        // Most of a class prints the same.
        const key = hashOf([kase.id, printedText(run)]);
        const ruling = this.rulings.get(key) ?? this.rule(kase, comparison, printedText(run));
        this.rulings.set(key, ruling);
        return { ...run, ruling: await ruling };
      };
      return ruled(await program({ ...invocation, faultsIn: faultsIn && (async (run) => faultsIn(await ruled(run))) }));
    };
  }

  async close(): Promise<void> {
    await this.workspace?.close();
  }

  private async rule(kase: NamedCase, comparison: Comparison, output: string): Promise<Ruling> {
    const path = comparison.program ?? comparison.function ?? "";
    const given = { "case.in": typedText(kase), "case.ans": kase.expected ?? "", "feedback/.keep": "" };
    const args = ["case.in", "case.ans", "feedback/", ...(comparison.args ?? [])];
    const writes = Object.fromEntries(messageFiles.map((name) => [name, Buffer.of()]));
    const checker = this.programs.get(path) ?? this.build(path, comparison.function !== undefined);
    this.programs.set(path, checker);
    const files = { ...invocationOf(kase).files, ...given };
    const input = { kind: "piped", text: output } as const;
    const run = await checker
      .then((program) => program({ files, input, kase: { ...kase, args, writes, hidden: false } }))
      // Whatever it lacks, it is not the student's program that does not build.
      .catch((error: unknown) => {
        const why = error instanceof BuildFailure ? error.problem.message : messageOf(error);
        throw new GraderFault(`the assignment's checker cannot be started: ${why}`);
      });
    const [{ exitStatus, written = {} }, problem] = [run, problemOf(run)];
    if (exitStatus !== accepted && exitStatus !== rejected) {
      // A crash may quote the case.
      const crash = problem && (kase.hidden ? "it crashed or ran into a limit" : problem.message);
      const why = crash ?? `it ended with the status ${exitStatus}, and not ${accepted} or ${rejected}`;
      throw new GraderFault(`the assignment's checker failed on the case ${kase.id}: ${why}`);
    }
    const message = Object.values(written)
      .map(String)
      .find((text) => text.trim() !== "");
    return { passes: exitStatus === accepted, message: message?.trim().slice(0, longestMessage) };
  }

  private async build(path: string, isFunction: boolean): Promise<Runnable> {
    const own = assetsAt(this.loaded.assets, path);
    const caller = { path: "gridgrade-caller.ts", bytes: Buffer.from(callerOf(path, this.machine.scratch.tools)) };
    const project = await (isFunction ? parse([caller, ...own], { programName: "gridgrade-caller" }) : parse(own, {}));
    this.workspace ??= this.machine.newWorkspace();
    const { workspace } = this;
    this.runner ??= new Runner(workspace, limits);
    const launch = await this.toolbox.build({ project, workspace, flags: [], limits });
    return this.runner.programOf(launch, project);
  }
}
