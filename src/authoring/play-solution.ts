import { join, posix } from "node:path";
import { execa } from "execa";
import type { LoadedAssignment } from "../assignment/load.js";
import { UsageError } from "../model/errors.js";
import { signalReader } from "../run/signals.js";
import { withSolutionSource } from "./solution.js";

/** Runs the instructor's own solution at the keyboard: in the current directory, and so unconfined. */
export async function playSolution(
  loaded: LoadedAssignment,
  print: (bytes: Uint8Array) => void,
  complain: (bytes: Uint8Array) => void,
): Promise<void> {
  await withSolutionSource(loaded, { sandbox: "none" }, async (project, grader) => {
    if (loaded.fixedCases.every(({ steps }) => steps))
      throw new UsageError(
        `${loaded.name} tests functions, so it has no program to try at the keyboard. Use gridgrade check instead.`,
      );
    const flags = loaded.assignment.compilerFlags?.[project.language] ?? [];
    const workspace = grader.machine.newWorkspace();
    const launch = await grader.toolbox.build({ project, workspace, flags, limits: loaded.limits });
    const place = { home: workspace.folder("home"), built: workspace.folder("built"), temp: workspace.folder("temp") };
    workspace.fill(place.home, launch.files);
    workspace.fill(place.built, launch.built ?? new Map());
    // An assignment's commands name files from the entry's folder, which is not the current one.
    const inFull = (word: string): string => {
      const path = posix.join(posix.dirname(project.entry.path), word);
      return project.entry.commands && launch.files.has(path) ? join(place.home, path) : word;
    };
    const [file = "", ...args] = launch.command(place).map(inFull);
    const child = execa(file, args, { stdin: "inherit", buffer: false, reject: false });
    const reader = signalReader({ text: print, signal: () => {} });
    child.stdout.on("data", reader.push).on("end", reader.end);
    child.stderr.on("data", complain);
    await child;
  });
}
