import { chmodSync, copyFileSync, realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { GraderFault } from "../model/errors.js";
import { isHeader } from "../model/language.js";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";
import { runBuildStep } from "../run/build-step.js";
import { findPrograms, type Host } from "../run/host.js";
import { BuildFailure, type Crash } from "../run/launch.js";
import type { Machine, Toolchain } from "../run/machine.js";
import { ask, partsOf } from "./installation.js";
import { type BuildRequest, dataOf, type Language, mentions, sourcesOf } from "./language.js";
import { buildErrorInPlainWords, crashInPlainWords } from "./plain-words.js";

/** A forked run buffers its output and shares its parent's process group, which these would notice. */
const needsFreshProcess =
  /\b(v?fork|system|popen|_exit|_Exit|quick_exit|exec[lv]p?e?|thread|pthread_\w+|signal|getppid|dup2|waitpid|setv?buf)\b|(?<![.>\w])write\s*\(/;
/** These do not work on the stream that stands in for stdin. */
const readsDescriptor = /\b(freopen|wcin|getwchar|f?wscanf|fgetws|fgetwc|fdopen|mmap|termios)\b|\/dev\/stdin/;

function finder(names: string[]): Language["find"] {
  return async function* (host: Host): AsyncIterable<Toolchain> {
    for (const found of names.flatMap((name) => findPrograms(name, host))) {
      const real = realpathSync(found);
      const version = real.endsWith("ccache") ? undefined : (await ask(host, found, ["--version"]))?.split("\n")[0];
      // clang picks its language from the name that it is called by, so the link is what runs.
      if (version) yield { program: found, version, paths: [dirname(found), ...partsOf(dirname(dirname(real)))] };
    }
  };
}

/** With this, a variable that is never set reads the same in every run, so that luck cannot decide a score. */
const steadyStack = "-ftrivial-auto-var-init=zero";

/** Returns what every build adds: the launcher's object file, and the flags that this compiler turned out to know. */
async function buildLauncher(toolchain: Toolchain, machine: Machine, name: string): Promise<string[]> {
  const workspace = machine.newWorkspace();
  try {
    const folder = workspace.folder("launcher");
    const command = [toolchain.program, "-x", "c", "-O1", "-c", join(machine.scratch.tools, "launch.c"), "-o", name];
    const steady = await runBuildStep(workspace, [...command, steadyStack], { toolchain, folder });
    const { failed, output } = steady.failed ? await runBuildStep(workspace, command, { toolchain, folder }) : steady;
    if (failed)
      throw new GraderFault(
        `our C launcher does not compile: ${output.split("\n").find((line) => /error/.test(line))}`,
      );
    const object = join(machine.scratch.tools, name);
    copyFileSync(join(folder, name), object);
    chmodSync(object, 0o644);
    return steady.failed ? [object] : [object, steadyStack];
  } finally {
    await workspace.close();
  }
}

function failureOf(output: string, project: Project, code: string): BuildFailure {
  const words = output.replaceAll(`${code}/`, "").replaceAll(/(?<![\w.])\.\//g, "");
  const [, path = "", line, message] = /^(.+?):(\d+):(?:\d+: (?:fatal )?error:| (?=undefined))(.*)/m.exec(words) ?? [];
  const error = message ?? /undefined reference.*|error:.*/.exec(words)?.[0] ?? "it does not build";
  const place = Object.hasOwn(project.originalPaths, path) && { file: project.originalPaths[path], line: Number(line) };
  return new BuildFailure(words.trim(), { message: buildErrorInPlainWords(error), ...place });
}

/** Turns a crash's addresses into the student's line, asking addr2line once for each distinct crash. */
function crashExplainer(
  { project, workspace }: BuildRequest,
  toolchain: Toolchain,
  code: string,
): (crash: Crash) => Promise<Problem> {
  const addr2line = findPrograms("addr2line", workspace.machine.host).find((path) => path.startsWith("/usr/"));
  const places = new Map<string, Promise<Partial<Problem>>>();
  const locate = async (addresses: string[]): Promise<Partial<Problem>> => {
    if (!addr2line || addresses.length === 0 || !addresses.every((address) => /^[0-9a-f]+$/.test(address))) return {};
    const step = { toolchain, folder: workspace.folder(`lines${places.size}`), readable: [code] };
    const { output } = await runBuildStep(
      workspace,
      [addr2line, "-i", "-e", join(code, "program"), ...addresses],
      step,
    );
    for (const [, file = "", line] of output.matchAll(/^(.+):(\d+)/gm)) {
      const path = posix.relative(code, file);
      if (Object.hasOwn(project.originalPaths, path)) return { file: project.originalPaths[path], line: Number(line) };
    }
    return {};
  };
  return async ({ stderr, signal = "", addresses }) => {
    const key = addresses.join();
    if (!places.has(key) && places.size < 20)
      places.set(
        key,
        locate(addresses).catch(() => ({})),
      );
    const thrown = /throwing an instance of '(.+)'/.exec(stderr)?.[1];
    return { ...(await places.get(key)), message: crashInPlainWords(thrown ?? signal) };
  };
}

function nativeLanguage(id: string, compilers: string[], install: string): Language {
  return {
    find: finder(compilers),
    install,
    builder(toolchain, machine) {
      const { platform } = machine.host;
      let launcher: Promise<string[]> | undefined;
      return {
        async build(request) {
          const { project, workspace, flags } = request;
          launcher ??= buildLauncher(toolchain, machine, `launch-${id}.o`);
          const additions = await launcher;
          const code = workspace.folder("code");
          workspace.write(code, sourcesOf(project));
          const program = join(code, platform === "win32" ? "program.exe" : "program");
          const includes = new Set(
            project.sources.filter(({ path }) => isHeader(path)).map(({ path }) => `-iquote./${posix.dirname(path)}`),
          );
          const isIncluded = (path: string): boolean =>
            project.sources.some(({ text }) => text.includes(`#include "${posix.basename(path)}"`));
          // The leading "./" keeps a file name from being taken for a flag.
          const units = project.sources
            .filter(({ path }) => !isHeader(path) && !isIncluded(path))
            .map(({ path }) => `./${path}`);
          const command = [
            ...[toolchain.program, "-g1", "-w", "-pipe", ...(platform === "linux" ? ["-no-pie"] : []), ...includes],
            ...(id === "cpp" ? ["-std=gnu++17"] : []),
            ...["-o", program, ...units, ...additions, ...flags, "-lm"],
          ];
          const step = { toolchain, folder: code };
          const first = await runBuildStep(workspace, command, step);
          const mayBeNewer = first.failed && id === "cpp" && !flags.some((flag) => flag.startsWith("-std"));
          if (
            first.failed &&
            (!mayBeNewer || (await runBuildStep(workspace, [...command, "-std=gnu++20"], step)).failed)
          ) {
            throw failureOf(first.output, project, code);
          }
          const canFork = platform === "linux" && !mentions(project, needsFreshProcess);
          return {
            toolchain,
            code,
            native: true,
            files: dataOf(project),
            paced: !mentions(project, readsDescriptor),
            command: [program],
            // Symbols are then looked up once, and not again in every forked run.
            env: { LD_BIND_NOW: "1" },
            ...(canFork && { warmCommand: [program] }),
            explain: crashExplainer(request, toolchain, code),
          };
        },
      };
    },
  };
}

const where = "build-essential on Debian or Ubuntu, xcode-select --install on macOS, MSYS2 on Windows";
export const c: Language = nativeLanguage("c", ["gcc", "clang", "cc"], `a C compiler, gcc or clang (${where})`);
export const cpp: Language = nativeLanguage(
  "cpp",
  ["g++", "clang++", "c++"],
  `a C++ compiler, g++ or clang++ (${where})`,
);
