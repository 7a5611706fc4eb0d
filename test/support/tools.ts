// The programs and processes of this machine.

import { readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { findPrograms, thisHost } from "../../src/sandbox/host.js";
import { folder } from "./files.js";

export const pathOf = (program) => findPrograms(program, thisHost)[0];

/** Whether to skip tests that need these programs. A skip is shown, and under CI it is a failure. */
export function lacks(...programs) {
  const missing = programs.filter((name) => !pathOf(name) && !(name === "python3" && pathOf("py")));
  if (missing.length === 0) return false;
  if (process.env.CI === "true") throw new Error(`CI must have ${missing.join(", ")}`);
  process.stderr.write(`Skipping tests that need ${missing.join(", ")}\n`);
  return true;
}

/** An environment in which only some programs can be found. */
export function withOnly(...programs) {
  const tools = folder();
  for (const name of programs) symlinkSync(pathOf(name), join(tools, name));
  return { env: { PATH: tools } };
}

/** The processes whose command line or working directory holds a text. */
export function processesWith(text) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return (
        /^\d+$/.test(pid) &&
        (readFileSync(`/proc/${pid}/cmdline`, "utf8") + realpathSync(`/proc/${pid}/cwd`)).includes(text)
      );
    } catch {
      return false;
    }
  });
}
