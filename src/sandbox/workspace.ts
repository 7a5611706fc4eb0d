import { chmodSync, chownSync, existsSync, lchownSync, mkdirSync, mkdtempSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Gate } from "./gate.js";
import { childEnvironment, type Host } from "./host.js";
import { InputFile } from "./input-file.js";
import { type Files, isUntouched, mirror, type Stamps, type Written } from "./mirror.js";
import { endStrays } from "./proc.js";
import { type ProcessTree, startTree } from "./process-tree.js";
import type { ResourceLimits } from "./resource-limits.js";
import type { Sandbox } from "./sandbox.js";
import { remove, type Scratch } from "./scratch.js";
import type { Toolchain } from "./toolchain.js";
import { isOursAlone } from "./users.js";
import { type Access, coversInTmp } from "./view.js";

export interface Confinement extends Omit<Access, "toolchain"> {
  toolchain: Toolchain;
  limits: ResourceLimits;
  env?: Record<string, string>;
  stdin?: number;
}

/** What the workspaces of one machine share. */
export interface Site {
  readonly host: Host;
  readonly scratch: Scratch;
  readonly sandbox: Sandbox;
  readonly gate: Gate;
  /** The system's own Perl, if it has one. */
  readonly perl?: string;
  /** What goes before a command to limit it. */
  limiter(limits: ResourceLimits): string[];
}

/** The folders and processes of one submission. */
export class Workspace {
  readonly root: string;
  private readonly trees = new Set<ProcessTree>();
  private throwaways = 0;
  private readonly written: Written = new Map();
  private readonly filled = new Map<string, { files: Files; stamps: Stamps }>();
  private readonly inputFiles: InputFile[] = [];

  constructor(
    readonly machine: Site,
    private readonly user: number,
    private readonly release: () => void,
  ) {
    this.root = mkdtempSync(join(machine.scratch.root, "work-"));
    // The program's group may enter, but only we may rename what is here, so no folder can be swapped for a link.
    if (machine.sandbox.switchesUser) {
      chownSync(this.root, 0, user);
      chmodSync(this.root, 0o710);
    }
  }

  /** Makes a new folder that the program may use, with this name unless that is taken. */
  folder(name: string): string {
    const wanted = join(this.root, name);
    const path = existsSync(wanted) ? mkdtempSync(wanted) : wanted;
    mkdirSync(path, { recursive: true });
    chmodSync(path, 0o755);
    this.handOver(path);
    return path;
  }

  /** Makes a folder for one process alone, which `discard` removes once that has ended. */
  throwawayFolder(): string {
    return this.folder(`throwaway${this.throwaways++}`);
  }

  discard(folder: string): void {
    if (!existsSync(folder)) return;
    this.fill(folder, new Map());
    this.filled.delete(folder);
    remove(folder);
  }

  inputFile(name: string): InputFile {
    const file = new InputFile(join(this.root, name));
    this.inputFiles.push(file);
    return file;
  }

  /** Makes one of our folders hold these files and nothing else, whatever a program has done to it. */
  fill(folder: string, files: Files): void {
    const { host, sandbox, scratch } = this.machine;
    const owner = sandbox.switchesUser ? this.user : undefined;
    const last = this.filled.get(folder);
    if (host.hasProc && last?.files === files && isUntouched(last.stamps)) return;
    const options = { owner, hasProc: host.hasProc, ignoresCase: scratch.ignoresCase };
    this.filled.set(folder, { files, stamps: mirror(folder, files, options, this.written) });
  }

  start(command: string[], confinement: Confinement): ProcessTree {
    const { host, scratch, sandbox, limiter } = this.machine;
    const { toolchain, limits, cwd, temp, stdin } = confinement;
    const access = this.accessOf(confinement);
    const limited = limiter(sandbox.countsProcesses ? limits : { ...limits, processes: undefined });
    const env = { ...childEnvironment(host, [dirname(toolchain.program)], temp), ...toolchain.env, ...confinement.env };
    const options = { cwd, env, stdin, endStrays: () => this.endStrays(cwd) };
    const tree = startTree([...sandbox.prefix(access, this.user), ...limited, ...command], options, host, scratch);
    this.trees.add(tree);
    void tree.done.then(() => this.trees.delete(tree));
    return tree;
  }

  /** The names that a sandbox's own /tmp holds from the start. */
  mountedInTmp(confinement: Confinement): string[] {
    return coversInTmp(this.accessOf(confinement)).map((path) => basename(path));
  }

  async close(): Promise<void> {
    for (const tree of this.trees) tree.kill();
    await Promise.all([...this.trees].map((tree) => tree.done));
    this.endStrays(this.root);
    for (const file of this.inputFiles) file.close();
    remove(this.root);
    this.release();
  }

  private accessOf(confinement: Confinement): Access {
    const { toolchain, readable } = confinement;
    return { ...confinement, toolchain: toolchain.paths, readable: [this.machine.scratch.tools, ...readable] };
  }

  private endStrays(folder: string): void {
    const { host, sandbox } = this.machine;
    if (!host.hasProc || sandbox.hasNamespaces) return;
    endStrays(folder, folder === this.root && sandbox.switchesUser && isOursAlone(this.user) ? this.user : undefined);
  }

  private handOver(path: string): void {
    if (this.machine.sandbox.switchesUser) lchownSync(path, this.user, this.user);
  }
}
