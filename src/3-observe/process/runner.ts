import type { Setup } from "../../model/case.js";
import type { Script } from "../../model/transcript.js";
import type { Run, Runnable, RunOptions, Way } from "../runnable.js";
import { type Built, Lane, type Track } from "./lane.js";

/** A warm runner takes no arguments, has no exit status for one run, and may still be writing when that is over. */
function needsFreshProcess({ args, exitStatus, writes }: Setup = {}): boolean {
  return (args ?? exitStatus ?? writes) !== undefined;
}

/** Runs what was built of one submission as real processes, in as many lanes as it is given. */
export class Runner {
  private readonly all: Lane[] = [];
  private readonly free: Lane[] = [];
  private readonly queue: ((lane: Lane) => void)[] = [];
  private hasTimedOutAlone = false;

  constructor(private readonly track: Track) {}

  programOf(built: Built): Runnable {
    const { paced, pacesWords, canRunWarm } = built.launch;
    const offered = { typed: true, piped: true, words: pacesWords, watched: !paced, quick: canRunWarm || !paced };
    const ways = (Object.keys(offered) as Way[]).filter((way) => offered[way]);
    return { lanes: this.track.lanes, ways, run: (script, options) => this.run(built, script, options) };
  }

  /** Whether some run had less room on the disk than it was entitled to. */
  get wasShortOfDisk(): boolean {
    return this.all.some((lane) => lane.wasShortOfDisk);
  }

  /** Why the sandbox may have made a program with these sources fail. */
  obstacleIn(sources: { text: string }[]): string | undefined {
    return this.track.workspace.machine.sandbox.obstacleIn?.(sources.map(({ text }) => text).join("\n"));
  }

  private async run(built: Built, script: Script, options: RunOptions): Promise<Run> {
    const { launch } = built;
    const { host, gate } = this.track.workspace.machine;
    const warm = options.way === "quick" && launch.canRunWarm && launch.paced && !needsFreshProcess(options.kase);
    const lane = await this.takeLane();
    try {
      const run = await gate.together(() => lane.run(built, script, options, warm));
      if (warm && launch.repeatsCrashes && run.ending === "crashed" && typeof script.input === "string")
        return await gate.together(() => lane.run(built, script, options, false));
      if (run.ending !== "timed-out" || host.hasProc || warm || this.hasTimedOutAlone) return run;
      // Where only the clock can be read, load may be the cause, until a run has timed out with the machine to itself.
      const alone = await gate.alone(() => lane.run(built, script, options, warm));
      this.hasTimedOutAlone = alone.ending === "timed-out";
      return alone;
    } finally {
      const next = this.queue.shift();
      if (next) next(lane);
      else this.free.push(lane);
    }
  }

  private async takeLane(): Promise<Lane> {
    const idle = this.free.pop();
    if (idle) return idle;
    if (this.all.length === this.track.lanes) return new Promise((resolve) => this.queue.push(resolve));
    const lane = new Lane(this.track, this.all.length);
    this.all.push(lane);
    return lane;
  }
}
