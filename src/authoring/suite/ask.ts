// Asks a framework, in the sandbox, which tests a file has.
import { posix } from "node:path";
import { parse } from "../../2-parse/project.js";
import { problemOf } from "../../4-explain/run-words.js";
import { describeProblem } from "../../7-publish/formats/student-view.js";
import { commandsIn } from "../../assignment/commands.js";
import type { Settings } from "../../assignment/settings-schema.js";
import { suiteStart } from "../../assignment/suite.js";
import { BuildFailure } from "../../languages/launch.js";
import type { Toolbox } from "../../languages/toolbox.js";
import { defaultLimits, type Limits } from "../../model/limits.js";
import { isProject } from "../../model/project.js";
import type { Framework, SuiteFolder } from "../../model/start.js";
import type { RawFile } from "../../model/submission.js";
import { runCommand } from "../../run/command-tests.js";
import { Runner } from "../../run/runner.js";
import { askRunner, forFramework, type Report } from "../../run/test-reports.js";

export interface TestFile {
  path: string;
  framework: Framework;
}

/** One test, as its framework tells of it. */
export interface Told {
  name: string;
  title: string;
  points?: number;
  visibility?: string;
  /** Why it is not run. */
  skipped?: string;
  /** Its parameters could not be made, so it stands for all of them. */
  isWhole?: boolean;
  tags?: string;
  in?: string;
  at?: string;
}

export interface Asking {
  toolbox: Toolbox;
  suite: SuiteFolder;
  provided?: RawFile[];
  settings?: Settings;
}

/** The file could not be loaded with this program. */
export class NotListed extends Error {}

/** A listing may run all of a file's tests as one. */
const roomy: Limits = { ...defaultLimits, cpuSeconds: 30, wallSeconds: 30, outputMb: 16, memoryMb: 1024 };

function toldBy(reports: Report[], paths: string[]): Told[] {
  const tests = new Map<string, Told>();
  for (const { kind, name, text } of reports) {
    if (kind === "found") tests.set(name, { name, title: text });
    const test = tests.get(name);
    if (!test) continue;
    if (kind === "points" && Number.isFinite(Number(text))) test.points = Math.max(0, Number(text));
    if (kind === "visibility" || kind === "tags") test[kind] = text;
    if (kind === "off") test.skipped = text;
    if (kind === "whole") test.isWhole = true;
    if (kind !== "place") continue;
    const [file = "", at] = text.replaceAll("\\", "/").split("\n");
    // A runner gives a full path, or else the end of one.
    const endsAlike = (path: string): boolean => `/${file}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${file}`);
    const alike = paths.filter(endsAlike).sort((a, b) => b.length - a.length);
    Object.assign(test, { in: alike[0] ?? paths.find((path) => posix.basename(path) === posix.basename(file)), at });
  }
  return [...tests.values()];
}

/** The tests, or why the suite's own configuration leaves the file out. `isHollow` asks for a quick build. */
export async function askFramework(
  file: TestFile,
  program: RawFile[],
  { toolbox, suite, provided, settings = {} }: Asking,
  isHollow = false,
): Promise<Told[] | string> {
  const start = suiteStart("listing", file, suite, settings.suiteCommand);
  const whole = await parse(program, { starts: [start], provided, commands: commandsIn(settings) });
  const project = whole.parts?.get(start.id);
  if (!project || !isProject(project)) throw new NotListed(project?.message);
  const workspace = toolbox.machine.newWorkspace();
  try {
    const limits = file.framework === "command" ? { ...roomy, ...settings.limits } : roomy;
    const own = Object.entries(settings.compilerFlags ?? {}).flatMap(([id, flags]) =>
      id === project.language ? flags : [],
    );
    const flags = isHollow && project.language === "cpp" ? ["-std=gnu++2a", ...own] : own;
    const built = await toolbox.build({ project, workspace, flags, limits, purpose: isHollow ? "repair" : undefined });
    const launch = forFramework(built, project);
    const runnable = new Runner(workspace, limits).programOf(launch, project);
    if (file.framework === "command") {
      const { whole, results } = await runCommand(runnable, start.suite?.report, { files: {} });
      if (results.length === 0 || whole.ending !== "exited")
        throw new NotListed(`It gave no complete results in JUnit XML or TAP. ${problemOf(whole)?.message ?? ""}`);
      return results.map(({ name, title, outcome }) => ({
        name,
        title: title + (/#\d+$/.exec(name)?.[0].replace("#", " #") ?? ""),
        ...(outcome === "skipped" && { skipped: "" }),
      }));
    }
    const { reports, whole } = await askRunner(runnable, ["?"], { files: {} });
    const unasked = reports.find(({ kind }) => kind === "unasked");
    if (unasked) return unasked.text;
    const failure = reports.find(({ kind, name }) => name === "" && ["fail", "error", "exit"].includes(kind));
    if (!failure && reports.at(-1)?.kind === "done")
      return toldBy(
        reports,
        suite.files.map(({ path }) => path),
      );
    const crash = { stderr: failure?.text ?? "", addresses: [], ranOutOfStack: false, home: whole.home ?? "" };
    const problem = failure?.kind === "error" ? await launch.explain(crash) : problemOf(whole);
    throw new NotListed(problem ? describeProblem(problem) : failure?.text || "It ended before its tests were listed.");
  } finally {
    await workspace.close();
  }
}

export function whyNotListed(error: Error): string {
  return error instanceof BuildFailure ? describeProblem(error.problem) : error.message;
}
