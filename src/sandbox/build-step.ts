import { GraderFault } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import type { ResourceLimits } from "./resource-limits.js";
import { ourToolsError } from "./sandbox.js";
import type { Toolchain } from "./toolchain.js";
import type { Workspace } from "./workspace.js";

export const buildLimits: ResourceLimits = {
  cpuSeconds: 30,
  memoryBytes: 2048 * megabyte,
  fileBytes: 128 * megabyte,
  processes: 512,
};
export const buildMilliseconds = 180_000;
const maxOutput = 16 * 1024;

export interface BuildStep {
  toolchain: Toolchain;
  /** Both the working directory and the only folder that it may change. */
  folder: string;
  readable?: string[];
  /** Another working directory within it, and a temporary folder apart from it. */
  cwd?: string;
  temp?: string;
}

/** Runs a compiler or a like tool, confined as the program will be. */
export async function runBuildStep(
  workspace: Workspace,
  command: string[],
  { toolchain, folder, readable = [], cwd = folder, temp = folder }: BuildStep,
): Promise<{ failed: boolean; output: string }> {
  const tree = workspace.start(command, {
    toolchain,
    readable,
    writable: temp === folder ? [] : [folder],
    cwd,
    temp,
    ...(temp !== folder && { slashTmp: temp }),
    builds: true,
    limits: buildLimits,
  });
  tree.stdin?.end();
  let output = "";
  for (const stream of [tree.stdout, tree.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      if (output.length < maxOutput) output += text;
    });
  }
  const timer = setTimeout(tree.kill, buildMilliseconds);
  const { code } = await tree.done;
  clearTimeout(timer);
  const isOurs = ourToolsError.test(output) || /No space left on device|cannot execute|Killed signal/.test(output);
  if (code !== 0 && (code === null || code > 128 || isOurs)) {
    throw new GraderFault(`the build was cut short: ${output.trim().split("\n")[0] || "it ran out of time or memory"}`);
  }
  return { failed: code !== 0, output: output.slice(0, maxOutput) };
}
