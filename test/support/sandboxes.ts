// The sandboxes of this machine.

import { spawnSync } from "node:child_process";
import { bin } from "./command-line.js";

/** For grading the tests' own programs on any machine: `grade` refuses where there is no sandbox. */
export const ownSandbox = spawnSync(process.execPath, [bin, "doctor", "--sandbox"]).status === 0 ? "auto" : "none";
export const ownPrograms = ["--sandbox", ownSandbox];

/** Whether to skip tests of a sandbox that the kernel may lack. Under CI that is a failure. */
export function lacksSandbox(kind, { env }) {
  const said = spawnSync(process.execPath, [bin, "doctor", "--sandbox"], { env, encoding: "utf8" }).stdout;
  if (said.toLowerCase().startsWith(`sandbox: ${kind}`)) return false;
  if (process.env.CI === "true") throw new Error(`CI must have ${kind}. ${said}`);
  process.stderr.write(`Skipping tests that need ${kind}\n`);
  return true;
}
