import { delimiter, join, posix } from "node:path";
import { foldersAbove } from "../../files/paths.js";
import { hashOf } from "../../model/hash.js";
import { allSources, hasTrait, mentions, type Project, placeIn, testFilesOf } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import type { Machine } from "../../sandbox/machine.js";
import { makeReadable } from "../../sandbox/scratch.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { ask } from "../installation.js";
import type { Builder, BuildRequest } from "../language.js";
import type { Crash, Place } from "../launch.js";
import { rejectIfTooOld } from "../novelties.js";
import { buildProblem, crashProblem } from "../plain-words.js";
import { words } from "../syntax.js";
import { explainMissingImport } from "./imports.js";
import { noveltiesIn } from "./novelties.js";
import { levelOf } from "./outline.js";

const safeToPreload = words(`bisect collections copy dataclasses decimal enum fractions functools heapq itertools json
  math operator pathlib random re statistics string typing`);

/** What the runner of unit tests imports, which takes longer than the tests of an edited copy do. */
const forTests = words("ast base64 importlib inspect traceback unittest");

/** Any other module may read a clock or start a thread where we do not see it. */
const timeless = [...safeToPreload, ...words("__future__ abc csv fileinput getpass io msvcrt os sys textwrap time")];

function maySkipSleeps({ project, purpose }: BuildRequest): boolean {
  const own = project.sources.flatMap(({ path, stem }) => [stem, ...path.split("/").slice(0, -1)]);
  const isTimeless = ({ name }: { name: string }): boolean =>
    ["", ...timeless, ...own].includes(name.split(".")[0] ?? "");
  const cannotTell =
    !project.framework &&
    !hasTrait(project, "notices-time") &&
    project.sources.every(({ outline }) => outline.imports.every(isTimeless));
  return mentions(project, "sleep") && (cannotTell || purpose === "trial");
}

/**
 * The folder from which a program is started with `python -m`, if it must be: because it imports from its own package,
 * by name or with leading dots.
 */
function packageRootOf({ entry, files }: Project): string | undefined {
  const { imports } = entry.outline;
  const folders = foldersAbove(entry.path).slice(0, -1);
  const isSibling = (name: string): boolean =>
    [`${name}.py`, `${name}/__init__.py`]
      .map((path) => posix.join(posix.dirname(entry.path), path))
      .some((path) => path !== entry.path && files.has(path));
  const isImported = (folder: string): boolean =>
    !isSibling(posix.basename(folder)) && imports.some(({ name }) => name.split(".")[0] === posix.basename(folder));
  const named = folders.findLastIndex(isImported);
  const dotted = Math.max(0, ...imports.map(levelOf)) - 1;
  if (named < 0 && dotted < 0) return undefined;
  const marked = folders.findLastIndex((folder) => files.has(`${folder}/__init__.py`));
  const outermost =
    folders[Math.min(named >= 0 ? Math.max(named, dotted) : Math.max(dotted, marked), folders.length - 1)];
  return outermost && posix.dirname(outermost);
}

async function explain({ stderr, signal, home }: Crash, request: BuildRequest, toolchain: Toolchain): Promise<Problem> {
  const { project } = request;
  if (signal) return crashProblem(signal);
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last)")));
  const frames = [...trace.matchAll(/File "(.+?)", line (\d+)/g)].filter(([, file]) => file?.startsWith(home));
  const [, file = "", line] = frames.at(-1) ?? [];
  const path = posix.normalize(file.slice(home.length + 1).replaceAll("\\", "/"));
  const error = trace.match(/^[A-Za-z_][\w.]*(: .*)?$/gm)?.at(-1) ?? "an unknown error";
  const source = allSources(project).find((each) => each.path === path);
  const place = placeIn(project, path, Number(line));
  const ownNames = allSources(project).flatMap(({ stem, text }) => [
    stem,
    ...(text.match(/(?<=^\s*class )\w+/gm) ?? []),
  ]);
  const failure = {
    toolchain,
    error,
    grammar: "python",
    sources: source ? [source] : [],
    line: Number(line),
    ownNames,
  };
  await rejectIfTooOld(noveltiesIn(failure), failure);
  const misspelt = await explainMissingImport(error, source, Number(line), request, toolchain);
  if (misspelt) return { ...misspelt, ...place };
  const inPlainWords = /^(Syntax|Indentation|Tab)Error/.test(error) ? buildProblem : crashProblem;
  return { ...inPlainWords(error.replaceAll(join(home, "/"), "")), ...place };
}

/** Nothing is built ahead: the launcher compiles the source as it starts, which saves a process for each submission. */
export function builder(toolchain: Toolchain, { scratch, host }: Machine): Builder {
  const tools = join(scratch.tools, "python");
  let compiled: Promise<void> | undefined;
  return {
    async build(request) {
      const { project, flags, libraries } = request;
      const { entry, sources, framework } = project;
      // A sandbox cannot keep the bytecode of our runner of unit tests, and compiling that takes a twentieth of a run.
      if (framework)
        compiled ??= ask(host, toolchain.program, ["-I", "-m", "compileall", "-q", tools]).then(() =>
          makeReadable(tools),
        );
      await compiled;
      const root = packageRootOf(project);
      const packageName = root ? posix.relative(root, posix.dirname(entry.path)).replaceAll("/", ".") : "";
      const imported = new Set(sources.flatMap(({ outline }) => outline.imports.map(({ name }) => name)));
      // An IDE puts the project's top folder, and any that are marked as sources, on the search path.
      const laterFolders = new Set([...foldersAbove(entry.path), ...sources.map(({ path }) => posix.dirname(path))]);
      const onWindows = host.platform === "win32";
      const needsWindows =
        !onWindows &&
        sources.some(({ outline }) => outline.imports.some(({ name, eager }) => eager && name === "msvcrt"));
      const given = allSources(project).flatMap(({ isGiven, path }) => (isGiven ? path : []));
      const textHash = hashOf(sources.map(({ text }) => text));
      const python = [toolchain.program, "-B", "-X", "utf8", ...flags, join(tools, "launch.py")];
      const order = ({ home }: Place): string[] => [
        [
          ...(framework ? [join(tools, "run_tests.py")] : []),
          ...(project.calls ? [join(tools, "run_calls.py")] : []),
          ...sources.flatMap(({ path, eager }) => (eager ? join(home, path) : [])),
        ].join("\n"),
        packageName,
        join(home, root ?? posix.dirname(entry.path)),
        [...libraries, ...[...laterFolders].map((folder) => join(home, folder))].join(delimiter),
        textHash,
        [
          ...safeToPreload.filter((name) => imported.has(name)),
          ...(framework && request.purpose === "trial" ? forTests : []),
        ].join(" "),
        ...(framework
          ? [
              framework,
              testFilesOf(project)
                .map((path) => join(home, path))
                .join("\n"),
              home,
              ...given.map((path) => join(home, path)),
            ]
          : []),
        ...sources.flatMap(({ handedInAs, path }) =>
          project.calls?.holders.includes(handedInAs) ? join(home, path) : [],
        ),
      ];
      return {
        toolchain,
        command: (place) => [...python, ...order(place)],
        server: onWindows ? undefined : { command: () => python, order },
        overhead: framework === "pytest" ? { cpuSeconds: 1, memoryMb: 128 } : undefined,
        files: project.files,
        readable: libraries,
        notes: needsWindows ? ["Only Windows has msvcrt, so a stand-in was used."] : [],
        skipsSleeps: maySkipSleeps(request),
        paced: !hasTrait(project, "bypasses-launcher"),
        // The order of a set then does not change from one grading to the next, and numpy keeps to one thread.
        env: {
          PYTHONHASHSEED: "0",
          NO_COLOR: "1",
          ...(project.suiteRoot && { GRIDGRADE_SUITE: "1" }),
          OPENBLAS_NUM_THREADS: "1",
          ...((needsWindows || onWindows) && { GRIDGRADE_MSVCRT: hasTrait(project, "reads-keys") ? "keys" : "pauses" }),
        },
        explain: (crash) => explain(crash, request, toolchain),
      };
    },
  };
}
