import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Host } from "../sandbox/host.js";

const drainMilliseconds = 1000;

/** The parts of an installation that its programs need. The prefix may be a home directory, so never all of it. */
export function partsOf(prefix: string): string[] {
  const needed = /^(bin|lib|lib32|lib64|libexec|include|pyvenv\.cfg|\w+-\w+-linux-\w+)$/;
  try {
    return readdirSync(prefix).flatMap((name) => (needed.test(name) ? join(prefix, name) : []));
  } catch {
    return [];
  }
}

/** What a tool of the instructor's prints, or undefined if it does not work, as the stubs on Windows and macOS do not. */
export async function ask(host: Host, program: string, args: string[], cwd?: string): Promise<string | undefined> {
  try {
    const asking = promisify(execFile)(program, args, { cwd, timeout: 60_000, env: host.env, windowsHide: true });
    const { child } = asking;
    child.stdin?.end();
    // Something that the tool started may outlive it and hold its output open.
    const stopReading = (): void => void setImmediate(() => child.stdio.map((stream) => stream?.destroy()));
    child.once("exit", () => setTimeout(stopReading, drainMilliseconds).unref());
    const { stdout, stderr } = await asking;
    return `${stdout}\n${stderr}`.replaceAll("\r", "");
  } catch {
    return undefined;
  }
}
