import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readTree } from "../../files/read.js";
import { GraderFault } from "../../model/errors.js";
import { megabyte } from "../../model/limits.js";
import { hasTrait, mentions } from "../../model/project.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import { findPrograms } from "../../sandbox/host.js";
import type { Machine } from "../../sandbox/machine.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Workspace } from "../../sandbox/workspace.js";
import type { Builder, BuildRequest } from "../language.js";
import type { Launch } from "../launch.js";
import { buildForCalls } from "./call-runner.js";
import { type Compilation, compile, type Dialects, includeFlags, type Standard } from "./compile.js";
import { crashExplainer } from "./crash.js";
import { PrecompiledHeaders } from "./precompiled.js";
import { sanitized, sanitizerFlags } from "./sanitizers.js";
import { TestRunners } from "./test-runner.js";
import { warningsOf } from "./warnings.js";
import { windowsSupport } from "./windows.js";

/** With this, a variable that is never set reads the same in every run, so that luck cannot decide a score. */
const steadyStack = "-ftrivial-auto-var-init=zero";
const [launcherObject, runnerObject] = [".launch.o", ".runner.o"];

/**
 * Builds the launcher that is linked into every program, and finds out on the way which flags this compiler knows.
 * Here and in every build, paths are relative: MinGW's tools cannot open one that has an accent in it.
 */
async function buildLauncher(
  { flags }: Dialects,
  toolchain: Toolchain,
  machine: Machine,
): Promise<{ object: Buffer; flags: string[] }> {
  const workspace = machine.newWorkspace();
  try {
    const folder = workspace.folder("launcher");
    workspace.fill(folder, new Map(Object.entries(readTree(join(machine.scratch.tools, "c")))));
    const command = [
      toolchain.program,
      "-x",
      "c",
      "-std=gnu11",
      "-w",
      "-O1",
      "-pipe",
      "-c",
      "launch.c",
      "-o",
      "launch.o",
    ];
    for (let known = [steadyStack, ...flags]; ; ) {
      const { failed, output } = await runBuildStep(workspace, [...command, ...known], { toolchain, folder });
      if (!failed) return { object: readFileSync(join(folder, "launch.o")), flags: known };
      // An old GCC refuses -Wno-error=NAME in the name of -Werror=NAME.
      const unrefused = known.filter((flag) => !output.includes(flag.replace(/^-Wno-/, "")));
      if (unrefused.length === known.length) {
        throw new GraderFault(
          `our C launcher does not compile: ${output.split("\n").find((line) => /error/.test(line))}`,
        );
      }
      known = unrefused;
    }
  } finally {
    await workspace.close();
  }
}

/** Builds C or C++. */
export function nativeBuilder(dialects: Dialects, toolchain: Toolchain, machine: Machine): Builder {
  const { platform } = machine.host;
  let launcher: ReturnType<typeof buildLauncher> | undefined;
  /** The standard in which each submission was found to build, or came nearest to that. */
  const standardOf = new WeakMap<Workspace, Standard>();
  const headers = new PrecompiledHeaders(toolchain, machine);
  const runners = new TestRunners(toolchain, machine);
  const hasGold = dialects.id === "cpp" && platform === "linux" && findPrograms("ld.gold", machine.host).length > 0;
  const prepare = (): ReturnType<typeof buildLauncher> => {
    launcher ??= buildLauncher(dialects, toolchain, machine);
    return launcher;
  };
  const build = async (asked: BuildRequest): Promise<Launch> => {
    const runner = asked.project.framework && (await runners.runnerFor(asked.project.framework, asked));
    const request = runner ? { ...asked, libraries: runner.libraries } : asked;
    const { project, workspace, limits, libraries, purpose } = request;
    const { object, flags } = await prepare();
    const windows = platform === "win32" ? undefined : windowsSupport(request);
    const folder = workspace.folder("build");
    const files = new Map([...project.files, ...(windows?.headers ?? []), [launcherObject, object]]);
    workspace.fill(folder, runner ? files.set(runnerObject, runner.object) : files);
    const job: Compilation = {
      request,
      toolchain,
      folder,
      program: join(folder, platform === "win32" ? ".program.exe" : ".program"),
      flags: [
        ...["-g1", "-w", "-pipe", ...flags, ...includeFlags(project), ...(windows?.flags ?? [])],
        ...(purpose === "sanitized" ? sanitizerFlags : []),
        ...libraries.map((library) => `-I${library}`),
        ...(runner ? [...runner.flags, `-idirafter${join(machine.scratch.tools, "c", "tests")}`] : []),
      ],
      linkFlags: [
        ...(runner ? [runnerObject, ...runner.linkFlags] : []),
        ...[launcherObject, "-lm", ...libraries.flatMap((library) => [`-L${library}`, `-Wl,-rpath,${library}`])],
        ...(purpose === "sanitized" ? sanitizerFlags : []),
        // With fixed addresses, those of a crash can be looked up in the program's file.
        ...(platform === "linux" ? ["-no-pie", "-pthread"] : []),
        ...(platform === "win32" ? [`-Wl,--stack,${Math.ceil(limits.memoryMb * megabyte)}`] : []),
      ],
      hasGold,
      precompiled: (standard) => headers.flagsFor(job, standard, runner?.header),
    };
    const known = purpose && standardOf.get(workspace);
    const remember = (standard: Standard): unknown => purpose ?? standardOf.set(workspace, standard);
    const standard = await compile(job, known ? [known] : dialects.standards, remember);
    remember(standard);
    const launch: Launch = {
      toolchain,
      command: ({ built }) => [join(built, basename(job.program))],
      built: new Map([[basename(job.program), readFileSync(job.program)]]),
      files: windows?.files ?? project.files,
      readable: libraries,
      env: hasTrait(project, "reads-keys") ? { GRIDGRADE_READS_KEYS: "1" } : {},
      pacesItself: runner !== undefined,
      skipsSleeps:
        !runner &&
        mentions(project, "sleep", "usleep", "nanosleep", "sleep_for", "Sleep") &&
        (purpose === "trial" || (!hasTrait(project, "notices-time") && libraries.length === 0)),
      paced: !hasTrait(project, "bypasses-launcher"),
      pacesWords: true,
      stackMb: limits.memoryMb,
      native: true,
      notes: [...(windows?.notes ?? []), ...(standard.note ? [standard.note] : [])],
      explain: crashExplainer(job),
      warnings: () => warningsOf(job, standard),
    };
    return purpose === "sanitized" ? sanitized(launch, job) : launch;
  };
  return { prepare, build: (request) => (request.project.calls ? buildForCalls(request, build) : build(request)) };
}
