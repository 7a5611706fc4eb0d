import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { GraderFault } from "../../model/errors.js";
import type { Commands } from "../../model/language.js";
import { megabyte } from "../../model/limits.js";
import { allSources, ownSources, type Project } from "../../model/project.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Files } from "../../sandbox/mirror.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Builder, BuildRequest } from "../language.js";
import { BuildFailure, type Crash } from "../launch.js";
import { startsOwnFile, type Tools } from "./toolchain.js";

const maxBuiltBytes = 256 * megabyte;
const maxLines = 8;
const maxLineLength = 300;
const missingLibrary = "error while loading shared libraries";
/** What the system or a compiler says of a toolchain that lacks a part. A warning about the source may come with it. */
const brokenToolchain =
  /^.*(error while loading shared libraries|linker \S+ not found|cannot find (-l\w|\S*crt\w*\.o)|Read-only file system).*$/m;

/** A command with its blanks filled in. Each file name is one argument, and none can be taken for an option. */
function filledIn(command: string[], { program }: Toolchain, project: Project): string[] {
  const folder = posix.dirname(project.entry.path);
  const nameOf = ({ path }: { path: string }): string => posix.basename(path).replace(/^\W/, "./$&");
  const beside = allSources(project).filter(({ path }) => posix.dirname(path) === folder);
  const [first = "", ...rest] = command.flatMap((word) =>
    word === "{files}" ? beside.map(nameOf) : word.replaceAll("{main}", () => nameOf(project.entry)),
  );
  return [startsOwnFile(command) ? `./${posix.normalize(first)}` : program, ...rest];
}

/** Runs a command in a new folder of these files. Its output names them as they would be named in any other. */
async function step(
  { project, workspace }: BuildRequest,
  command: string[],
  toolchain: Toolchain,
  files: Files,
): Promise<{ failed: boolean; output: string; folder: string }> {
  const [folder, temp] = [workspace.folder("build"), workspace.throwawayFolder()];
  workspace.fill(folder, files);
  const cwd = join(folder, posix.dirname(project.entry.path));
  const { failed, output } = await runBuildStep(workspace, filledIn(command, toolchain, project), {
    toolchain,
    folder,
    cwd,
    temp,
  });
  workspace.discard(temp);
  return { failed, output: withoutFolder(output, folder), folder };
}

const withoutFolder = (text: string, folder: string): string => text.replaceAll(join(folder, "/"), "").trim();
const withoutNumbers = (text: string): string => text.replace(/\d+/g, "0");
const emptied = (paths: Iterable<string>): Files => new Map([...paths].map((path) => [path, ""]));

/** The cause may stand first, as before a trace, or last, as after a program's own messages. */
function shortened(text: string): string {
  const lines = text.split("\n").map((line) => line.slice(0, maxLineLength));
  if (lines.length > maxLines) lines.splice(maxLines / 2, lines.length - maxLines, "...");
  return lines.join("\n");
}

function fault([program]: string[], output: string): GraderFault {
  const words = brokenToolchain.exec(output)?.[0] ?? output.split("\n").filter(Boolean).slice(0, 3).join(" ");
  return new GraderFault(
    `The command ${program} failed, and the submission may not be the cause: ${words || "it printed nothing"}`,
  );
}

/** Only plain files are read, since a link that a build has made could lead anywhere. */
async function filesIn(folder: string): Promise<Files> {
  const { globby } = await import("globby");
  const found = await globby("**", { cwd: folder, dot: true, followSymbolicLinks: false, stats: true });
  if (found.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) > maxBuiltBytes)
    throw new GraderFault(`its build left more than ${maxBuiltBytes / megabyte} MB of files`);
  return new Map(found.map(({ path }) => [path, readFileSync(join(folder, path))]));
}

/**
 * The folder as the build leaves it. We cannot read an unknown compiler's errors, so a failed build is repeated with
 * the sources emptied. The student is at fault if that succeeds, or if the first error was another and names a source.
 */
async function built(request: BuildRequest, command: string[], toolchain: Toolchain): Promise<Files> {
  const { files } = request.project;
  const { failed, output, folder } = await step(request, command, toolchain, files);
  if (!failed) return filesIn(folder);
  const paths = allSources(request.project).map(({ path }) => path);
  const control = await step(request, command, toolchain, new Map([...files, ...emptied(paths)]));
  const isOfSource = control.output !== output && paths.some((path) => output.includes(posix.basename(path)));
  if (brokenToolchain.test(output) || (control.failed && !isOfSource)) throw fault(command, output);
  const message = output || `${command[0]} failed, and printed nothing.`;
  // Warnings may come before the first error.
  const first = message.slice(Math.max(0, message.search(/^error\b/m))).split("\n", 2);
  throw new BuildFailure(message, { message: shortened(first.join("\n")) });
}

export function builder({ build, run }: Commands, found: Promise<Tools>): Builder {
  return {
    async build(request) {
      const { project } = request;
      const tools = await found;
      const files = build ? await built(request, build, tools.build) : project.files;
      const command = filledIn(run, tools.run, project);
      if (startsOwnFile(run) && !files.has(posix.join(posix.dirname(project.entry.path), command[0] ?? "")))
        throw new GraderFault(`there is no ${run[0]} to run. Check the commands in assignment.yaml`);

      let control: ReturnType<typeof step> | undefined;
      return {
        toolchain: tools.run,
        command: () => command,
        files,
        readable: [],
        hasLauncher: false,
        paced: false,
        mapsAllMemory: true,
        notes:
          ownSources(project).length > 1 && !project.entry.isGiven
            ? [`${project.entry.handedInAs} was taken for the main file.`]
            : [],
        async explain({ stderr, signal, home }: Crash) {
          const words = withoutFolder(stderr, home);
          // What a run prints may come from a hidden case, so it is never quoted as a reason.
          if (words.includes(missingLibrary)) throw fault(run, missingLibrary);
          if (words && !startsOwnFile(run)) {
            // An interpreter that says the same when every file is empty has not got as far as the program.
            control ??= step(request, run, tools.run, emptied(files.keys()));
            const { failed, output } = await control;
            if (failed && withoutNumbers(output).includes(withoutNumbers(words))) throw fault(run, output);
          }
          // The id of a thread would make one crash look like many.
          const message = shortened(words.replace(/^(thread '.*') \(\d+\)/gm, "$1"));
          return {
            message: message || (signal ? `It was ended by ${signal}.` : "It ended with an error status."),
          };
        },
      };
    },
  };
}
