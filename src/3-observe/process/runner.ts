import type { Script } from "../../model/transcript.js";
import type { Run, Runnable, RunOptions, Way } from "../runnable.js";
import { type Built, Lane } from "./lane.js";

/** Runs one built submission as real processes, in as many lanes as it is given. */
export class Runner implements Runnable {
  readonly lanes: number;
  readonly ways: Way[];
  private readonly all: Lane[] = [];
  private readonly free: Lane[] = [];
  private readonly queue: ((lane: Lane) => void)[] = [];
  private hasTimedOutAlone = false;

  constructor(private readonly built: Built) {
    const { paced, pacesWords, canRunWarm } = built.launch;
    this.lanes = built.lanes;
    const offered = { typed: true, piped: true, words: pacesWords, watched: !paced, quick: canRunWarm || !paced };
    this.ways = (Object.keys(offered) as Way[]).filter((way) => offered[way]);
  }

  /** Whether some run had less room on the disk than it was entitled to. */
  get wasShortOfDisk(): boolean {
    return this.all.some((lane) => lane.wasShortOfDisk);
  }

  async run(script: Script, options: RunOptions): Promise<Run> {
    const { workspace, launch } = this.built;
    const { host, gate } = workspace.machine;
    const warm = options.way === "quick" && launch.canRunWarm && launch.paced;
    const lane = await this.takeLane();
    try {
      const run = await gate.together(() => lane.run(script, options, warm));
      if (run.ending !== "timed-out" || host.hasProc || warm || this.hasTimedOutAlone) return run;
      // Where only the clock can be read, load may be the cause, until a run has timed out with the machine to itself.
      const alone = await gate.alone(() => lane.run(script, options, warm));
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
    if (this.all.length === this.lanes) return new Promise((resolve) => this.queue.push(resolve));
    const lane = new Lane(this.built, this.all.length);
    this.all.push(lane);
    return lane;
  }
}
