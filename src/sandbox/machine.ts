import { Gate } from "./gate.js";
import type { Host } from "./host.js";
import { type ResourceLimits, resourceLimiter } from "./resource-limits.js";
import { chooseSandbox, type Sandbox, type SandboxChoice } from "./sandbox.js";
import { Scratch } from "./scratch.js";
import { systemProgram } from "./system-calls.js";
import { type Site, Workspace } from "./workspace.js";

/** The user slots in use. A worker may have several machines open, and their programs must not share a user. */
const slots = new Set<number>();

/** This computer, made ready to run students' programs. */
export class Machine implements Site {
  readonly gate: Gate = new Gate();
  readonly perl?: string;
  readonly limiter: (limits: ResourceLimits) => string[];

  private constructor(
    readonly host: Host,
    readonly scratch: Scratch,
    readonly sandbox: Sandbox,
  ) {
    this.limiter = resourceLimiter(host);
    this.perl = host.platform === "win32" ? undefined : systemProgram("perl", host);
  }

  static async open(host: Host, choice: SandboxChoice, secrets: string[]): Promise<Machine> {
    const scratch = new Scratch();
    try {
      return new Machine(host, scratch, await chooseSandbox(choice, host, scratch, secrets));
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  newWorkspace(): Workspace {
    let slot = 0;
    while (slots.has(slot)) slot++;
    slots.add(slot);
    return new Workspace(this, this.sandbox.userFor(slot), () => slots.delete(slot));
  }

  close(): void {
    this.scratch.close();
  }
}
