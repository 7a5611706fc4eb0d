import { join } from "node:path";
import { execa } from "execa";
import type { LoadedAssignment } from "../assignment/load.js";
import { signalReader } from "../run/signals.js";
import { withSolution } from "./generate.js";

/** Runs the instructor's own solution at the keyboard: in the current directory, and so unconfined. */
export async function playSolution(loaded: LoadedAssignment): Promise<void> {
  await withSolution(loaded, { sandbox: "none" }, async (project, grader) => {
    const flags = loaded.assignment.compilerFlags?.[project.language] ?? [];
    const { command, code } = await grader.toolbox.build({
      project,
      workspace: grader.machine.newWorkspace(),
      flags,
      limits: loaded.limits,
    });
    const [file = "", ...args] = command.map((word) => (word.startsWith("./") ? join(code, word) : word));
    const child = execa(file, args, { stdin: "inherit", stderr: "inherit", buffer: false, reject: false });
    const reader = signalReader({ text: (bytes) => process.stdout.write(bytes), signal: () => {} });
    child.stdout.on("data", reader.push).on("end", reader.end);
    await child;
  });
}
