import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";
import { findPrograms, type Host } from "../run/host.js";
import type { Toolchain } from "../run/machine.js";
import { ask, partsOf } from "./installation.js";
import { dataOf, type Language, mentions, sourcesOf } from "./language.js";
import { buildErrorInPlainWords, crashInPlainWords } from "./plain-words.js";

const describeItself =
  "import sys; assert sys.version_info >= (3, 8); " +
  "print(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, sep='\\n')";

/** A forked run ends abruptly and shares its parent's streams, which these would notice. */
const needsFreshProcess =
  /\b(atexit|threading|_thread|multiprocessing|concurrent|asyncio|subprocess|__del__|weakref|signal|ctypes|fork|system|popen|spawn\w*|exec[lv]\w*|fdopen|fileno|detach|TextIOWrapper|getppid|modules|inspect)\b|open\(\s*[12]\b|\/dev\/|sys\.std(out|err)\s*=[^=]/;
const readsDescriptor = /\bopen\(\s*(0\b|["']\/dev\/stdin)|\bos\.(read|fdopen)\b|\bstdin\.fileno\b|\bimport select\b/;
const safeToPreload =
  "bisect collections copy dataclasses decimal enum fractions functools heapq itertools json math operator pathlib random re statistics string typing";

/** Windows has the `py` launcher, and often a `python` that only opens its store. */
export function pythonCommands(host: Host): string[][] {
  const names = host.platform === "win32" ? ["py", "python", "python3"] : ["python3", "python"];
  return names.flatMap((name) => findPrograms(name, host).map((path) => (name === "py" ? [path, "-3"] : [path])));
}

async function* find(host: Host): AsyncIterable<Toolchain> {
  for (const [command = "", ...flags] of pythonCommands(host)) {
    const answer = await ask(host, command, [...flags, "-I", "-X", "utf8", "-c", describeItself]);
    const [program, version, prefix = "", basePrefix = ""] = answer?.split("\n") ?? [];
    if (!program) continue;
    const paths = [...new Set([prefix, basePrefix, realpathSync(basePrefix)])].flatMap(partsOf);
    yield { program: prefix === basePrefix ? realpathSync(program) : program, version: `Python ${version}`, paths };
  }
}

function explain(stderr: string, project: Project, code: string): Problem {
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last)")));
  const frames = [...trace.matchAll(/File "(.+?)", line (\d+)/g)].filter(([, file]) => file?.startsWith(code));
  const [, file = "", line] = frames.at(-1) ?? [];
  const error = trace.match(/^[A-Za-z_][\w.]*(: .*)?$/gm)?.at(-1) ?? "an unknown error";
  const inPlainWords = /^(Syntax|Indentation|Tab)Error/.test(error) ? buildErrorInPlainWords : crashInPlainWords;
  const path = file.slice(code.length + 1).replaceAll("\\", "/");
  return {
    message: inPlainWords(error),
    ...(line && { file: project.originalPaths[path] ?? path, line: Number(line) }),
  };
}

export const python: Language = {
  find,
  install: "Python 3.8 or later, from python.org or with your package manager (python3)",
  builder: (toolchain, { scratch, host }) => ({
    // The launcher compiles the source as it starts, which saves a process for each submission.
    async build({ project, workspace, flags }) {
      const code = workspace.folder("code");
      workspace.write(code, sourcesOf(project));
      const launcher = join(scratch.tools, "launch.py");
      const command = [toolchain.program, "-s", "-B", "-X", "utf8", ...flags, launcher, join(code, project.entry)];
      const preloads = safeToPreload
        .split(" ")
        .filter((name) => mentions(project, new RegExp(`(import|from).*\\b${name}\\b`)));
      const canFork = host.platform !== "win32" && !mentions(project, needsFreshProcess);
      return {
        toolchain,
        code,
        command,
        files: dataOf(project),
        paced: !mentions(project, readsDescriptor),
        ...(canFork && { warmCommand: [...command, ...preloads] }),
        // The order of a set then does not change from one grading to the next.
        env: { PYTHONHASHSEED: "0", NO_COLOR: "1" },
        explain: async ({ stderr, signal }) =>
          signal ? { message: crashInPlainWords(signal) } : explain(stderr, project, code),
      };
    },
  }),
};
