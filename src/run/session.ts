import { readdirSync } from "node:fs";
import type { ProcessTree } from "../sandbox/process-tree.js";
import type { Confinement, Workspace } from "../sandbox/workspace.js";
import type { CutOff, Recording } from "./recording.js";
import { signalReader } from "./signals.js";

/** One sandbox with its first process: a supervisor that takes an order for each run, or else the program itself. */
export class Session {
  readonly tree: ProcessTree;
  /** The folder that it has for /tmp. */
  readonly slashTmp?: string;
  private recording?: Recording;
  private outputLimit = 0;
  private isOpen = true;
  private readonly mountPoints: string[];

  constructor(
    private readonly workspace: Workspace,
    command: string[],
    confinement: Confinement,
    readonly isSupervisor: boolean = false,
  ) {
    const { hasNamespaces } = workspace.machine.sandbox;
    if (hasNamespaces) this.slashTmp = workspace.throwawayFolder();
    const serving = isSupervisor && { GRIDGRADE_SERVE: hasNamespaces ? "alone" : "1", PERL_BADLANG: "0" };
    const env = { ...confinement.env, ...serving };
    this.tree = workspace.start(command, { ...confinement, env, slashTmp: this.slashTmp });
    this.mountPoints = workspace.mountedInTmp(confinement);
    const readers = (["stdout", "stderr"] as const).map((stream) => {
      const reader = signalReader({
        signal: (kind, payload) => (kind !== "E" || isSupervisor) && this.recording?.signalled(kind, payload),
        text: (bytes) => {
          this.recording?.wrote(stream, bytes);
          if ((this.recording?.bytes ?? 0) > this.outputLimit) this.cutOff({ ending: "output-limit", limit: "output" });
        },
      });
      this.tree[stream].on("data", reader.push);
      return reader;
    });
    void this.tree.done.then((exit) => {
      this.isOpen = false;
      for (const reader of readers) reader.end();
      this.recording?.exited(exit);
    });
  }

  get isAlive(): boolean {
    return this.isOpen;
  }

  /** Whether the last run has left no process and nothing in /tmp. If it has, the next one needs a new sandbox. */
  get isClean(): boolean {
    if (!this.isOpen || !this.tree.stdin?.writable || this.recording?.leftProcesses) return false;
    try {
      return !this.slashTmp || readdirSync(this.slashTmp).every((name) => this.mountPoints.includes(name));
    } catch {
      return false;
    }
  }

  record(recording: Recording, outputLimit: number): Recording {
    this.recording = recording;
    this.outputLimit = outputLimit;
    return recording;
  }

  order(cwd: string, settings: Record<string, string>, args: string[]): void {
    const fields = [cwd, ...Object.entries(settings).map((setting) => setting.join("=")), "", ...args];
    this.send(`\0O${Buffer.from(fields.join("\0")).toString("hex")}`);
  }

  send(line: string): void {
    this.tree.stdin?.write(`${line}\n`);
  }

  /** A supervisor can take no further order after this. */
  endInput(): void {
    this.tree.stdin?.end();
  }

  cutOff(cause: CutOff): void {
    if (!this.recording || this.recording.over || !this.isOpen) return;
    this.recording.cutOff ??= cause;
    this.isOpen = false;
    this.tree.kill();
  }

  async end(): Promise<void> {
    this.isOpen = false;
    this.tree.kill();
    await this.tree.done;
    if (this.slashTmp) this.workspace.discard(this.slashTmp);
  }
}
