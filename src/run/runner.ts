import { join, posix } from "node:path";
import type { Launch, Server } from "../languages/launch.js";
import { words } from "../languages/syntax.js";
import type { Setup } from "../model/case.js";
import type { Limits } from "../model/limits.js";
import { mentions, type Project } from "../model/project.js";
import type { Workspace } from "../sandbox/workspace.js";
import { Box, type Built } from "./box.js";
import { Confirmer } from "./confirm.js";
import type { Invocation, Runnable, RunResult } from "./invocation.js";

/** A port or a piece of shared memory outlives its process, and is only gone with its sandbox. */
const kernelObjects = words("shmget semget msgget mq_open socket socketserver ServerSocket HTTPServer createServer");
/** Without namespaces a supervisor cannot tell that a run has left a process behind. */
const startingProcesses = words("fork vfork system popen subprocess multiprocessing posix_spawn");

const repeatedCrashes = 4;

/** A reused runtime takes no arguments, has no exit status for one run, and may still be writing when that is over. */
function needsWholeProcess({ args, exitStatus, writes }: Setup = {}): boolean {
  return (args ?? exitStatus ?? writes) !== undefined;
}

/** Runs whatever is built of one submission. */
export class Runner {
  private readonly boxes: Box[] = [];
  private readonly idle: Box[] = [];
  private readonly forker?: Server;
  private hasTimedOutAlone = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly limits: Limits,
  ) {
    const { perl, scratch } = workspace.machine;
    if (perl) this.forker = { command: () => [perl, join(scratch.tools, "run", "supervise.pl")] };
  }

  /** The parts of one submission share a `confirmer`. */
  programOf(launch: Launch, project: Project, confirmer: Confirmer = new Confirmer()): Runnable {
    const built = { launch, entry: project.entry.path, folder: project.suiteRoot ?? posix.dirname(project.entry.path) };
    const { hasNamespaces } = this.workspace.machine.sandbox;
    const runsAlone =
      launch.runsAlone || mentions(project, ...kernelObjects, ...(hasNamespaces ? [] : startingProcesses));
    // A large runtime reads its own part of /proc, and Landlock shows that only to a sandbox's first process.
    const forker = hasNamespaces || !launch.overhead ? this.forker : undefined;
    const under =
      (server?: Server): Runnable =>
      (invocation) =>
        this.run(built, invocation, runsAlone ? undefined : server);
    if (runsAlone || !launch.server?.reusesRuntime) return under(launch.server ?? forker);

    const runtimes = {
      reused: under(launch.server),
      fresh: under(forker),
      repeatsCrashes: launch.server.repeatsCrashes,
    };
    let repeats = launch.wordsCrashes && runtimes.repeatsCrashes ? repeatedCrashes : 0;
    return async (invocation) => {
      if (needsWholeProcess(invocation.kase)) return runtimes.fresh(invocation);
      if (!launch.isTrial) return confirmer.run(invocation, runtimes);
      const result = await runtimes.reused(invocation);
      const isRepeated = result.ending === "crashed" && invocation.input.kind !== "dialog" && repeats-- > 0;
      return isRepeated ? runtimes.fresh(invocation) : result;
    };
  }

  /** Whether some run had less room on the disk than it was entitled to. */
  get wasShortOfDisk(): boolean {
    return this.boxes.some((box) => box.wasShortOfDisk);
  }

  private async run(built: Built, invocation: Invocation, server?: Server): Promise<RunResult> {
    const { gate } = this.workspace.machine;
    // Only a checker, which the whole class shares, is asked for several runs at once.
    const box = this.idle.pop() ?? this.newBox();
    try {
      const result = await gate.together(() => box.run(built, invocation, server));
      if (result.limit !== "clock" || this.hasTimedOutAlone) return result;
      // Where only the clock can be read, load may be the cause, until a run has timed out with the machine to itself.
      const alone = await gate.alone(() => box.run(built, invocation, server));
      this.hasTimedOutAlone = alone.limit === "clock";
      return alone;
    } finally {
      this.idle.push(box);
    }
  }

  private newBox(): Box {
    const box = new Box(this.workspace, this.limits, this.boxes.length);
    this.boxes.push(box);
    return box;
  }
}
