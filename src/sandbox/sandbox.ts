import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isInside } from "../files/paths.js";
import { GraderFault } from "../model/errors.js";
import { packageRoot } from "../model/installation.js";
import type { SandboxKind } from "../model/results.js";
import {
  type Means,
  type Sandbox,
  unconfined,
  withBubblewrap,
  withLandlock,
  withNamespaces,
  withUser,
} from "./candidates.js";
import { childEnvironment, type Host } from "./host.js";
import { startTree } from "./process-tree.js";
import type { Scratch } from "./scratch.js";
import { isOpenToAll } from "./users.js";
import { viewWithout } from "./view.js";

export type { Sandbox };

/** `auto` takes the best there is, even if that is nothing. What runs a class asks for `require` in its place. */
export type SandboxChoice = "auto" | "require" | "user" | "none";

/** What the tools that confine and limit a program start their own errors with. */
export const ourToolsError: RegExp = /^(bwrap|unshare|confine|setpriv|prlimit): /m;

/** Nothing on this machine can confine a program. */
export class NoSandbox extends GraderFault {
  constructor(
    readonly shortfall: string,
    readonly remedy: string,
  ) {
    super(`--sandbox require was given, but there is no sandbox here (${shortfall}). ${remedy}`);
  }
}

/** Whether it keeps a program from the network, the assignment and the user's files. */
export function confines(kind: SandboxKind): boolean {
  return kind !== "none" && kind !== "user";
}

export function howToGetSandbox({ platform }: Host): string {
  return platform === "linux"
    ? "To get one, install bubblewrap (apt install bubblewrap) and allow it user namespaces, or use Linux 5.19 or later with Landlock."
    : `To get one, grade in ${platform === "win32" ? "WSL 2" : "a Linux virtual machine"}.`;
}

const confining = { bubblewrap: withBubblewrap, namespaces: withNamespaces, Landlock: withLandlock };

/** The first of them under which a command runs, or else what the last one said. */
async function firstThatWorks(candidates: Sandbox[] | string, { host, scratch }: Means): Promise<Sandbox | string> {
  if (typeof candidates === "string") return candidates;
  const temp = join(scratch.root, "probe");
  mkdirSync(temp, { recursive: true });
  const access = { toolchain: [], readable: [scratch.tools], writable: [], cwd: "/", temp };
  const options = { cwd: "/", env: childEnvironment(host, [], temp), endStrays: () => {} };
  let complaint = "";
  for (const sandbox of candidates) {
    const command = [...sandbox.prefix(access, sandbox.userFor(0)), "/bin/sh", "-c", `test -r "$0"`, scratch.tools];
    // As a tree, since a setuid bubblewrap that fails leaves a child which holds the output open for ever.
    const trial = startTree(command, options, host, scratch);
    complaint = "";
    trial.stdout.resume();
    trial.stderr.on("data", (text: Buffer) => (complaint += text));
    if ((await trial.done).code === 0) return sandbox;
  }
  return complaint.split("\n")[0]?.replace(ourToolsError, "") || "it cannot reach the temporary folder";
}

const realPaths = (paths: string[]): string[] => paths.flatMap((path) => (existsSync(path) ? realpathSync(path) : []));

/** Only permissions keep that user from the secrets, so they must be closed already. */
async function namedUser(means: Means, secrets: string[]): Promise<Sandbox> {
  const sandbox = await firstThatWorks(withUser(means), means);
  if (typeof sandbox === "string")
    throw new GraderFault(`--sandbox user does not work here: ${sandbox}. gridgrade doctor shows what does.`);
  // A built-in assignment has its cases and its solution in several of our folders.
  const places = realPaths(secrets).map((path) => (isInside(path, packageRoot) ? packageRoot : path));
  const open = [...new Set(places)].filter((path) => isOpenToAll(path, 0o005));
  if (open.length > 0)
    throw new GraderFault(
      `With --sandbox user, programs could read ${open.join(" and ")}. Close each, or a folder above it, with chmod o-rwx.`,
    );
  return { ...sandbox, shortfall: "--sandbox user was given" };
}

/** Finds the best containment by trying each. `secrets` are the paths that programs must not read. */
export async function chooseSandbox(
  choice: SandboxChoice,
  host: Host,
  scratch: Scratch,
  secrets: string[],
): Promise<Sandbox> {
  if (choice === "none") return { ...unconfined, shortfall: "--sandbox none was given" };
  let shortfall = "gridgrade can confine programs only on Linux";
  if (host.platform === "linux") {
    const means = { host, scratch, view: viewWithout(realPaths([packageRoot, homedir(), scratch.root, ...secrets])) };
    if (choice === "user") return namedUser(means, secrets);
    const failures: string[] = [];
    for (const [name, candidates] of Object.entries(confining)) {
      const found = await firstThatWorks(candidates(means), means);
      if (typeof found !== "string") return failures.length > 0 ? { ...found, shortfall } : found;
      failures.push(`${name}: ${found}`);
      shortfall = failures.join("; ");
    }
    const user = choice === "auto" ? await firstThatWorks(withUser(means), means) : "";
    if (typeof user !== "string") return { ...user, shortfall };
  }
  if (choice === "user")
    throw new GraderFault("--sandbox user works only on Linux. gridgrade doctor shows what works here.");
  if (choice === "require") throw new NoSandbox(shortfall, howToGetSandbox(host));
  return { ...unconfined, shortfall };
}
