import type { Limits } from "../model/limits.js";
import type { Program, Script, Transcript } from "../model/transcript.js";
import { Lane } from "./lane.js";
import type { Launch } from "./launch.js";
import type { Workspace } from "./workspace.js";

/** After this many timeouts at the full limits, a run gets only a few times what the program has needed so far. */
const fullTimeouts = 2;
const shortestSeconds = 0.25;
const headroom = 3;

/** Runs one built submission, in as many lanes as it is given. */
export class Runner {
  readonly cold: Program = { play: (script) => this.play(script, false) };
  readonly warm?: Program;
  private readonly free: Lane[] = [];
  private readonly queue: ((lane: Lane) => void)[] = [];
  private laneCount = 0;
  private timeouts = 0;
  private slowestSeconds = 0;
  private warmIsUnfit = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launch,
    private readonly limits: Limits,
    private readonly lanes: number,
  ) {
    if (launch.warmCommand && launch.paced) this.warm = { play: (script) => this.play(script, true) };
  }

  private async play(script: Script, warm: boolean): Promise<Transcript> {
    const lane = await this.takeLane();
    try {
      if (warm && !this.warmIsUnfit) {
        const transcript = await this.timed(lane, script, true);
        if (transcript.ending !== "timed-out" && transcript.ending !== "memory-limit") return transcript;
        // Only a fresh process says whether a limit was really passed.
        this.warmIsUnfit = true;
        if (transcript.ending === "timed-out" && this.workspace.machine.host.hasProc) this.timeouts += 1;
      }
      return await this.playCold(lane, script);
    } finally {
      const next = this.queue.shift();
      if (next) next(lane);
      else this.free.push(lane);
    }
  }

  private async playCold(lane: Lane, script: Script): Promise<Transcript> {
    const { host, gate } = this.workspace.machine;
    let transcript = await this.timed(lane, script, false);
    // Where only the clock can be read, load may be the cause, until a run has timed out with the machine to itself.
    if (transcript.ending === "timed-out" && !host.hasProc && this.timeouts === 0) {
      transcript = await gate.alone(() => lane.play(script, false, this.limits));
    }
    if (transcript.ending === "timed-out") this.timeouts += host.hasProc ? 1 : fullTimeouts;
    return transcript;
  }

  private async timed(lane: Lane, script: Script, warm: boolean): Promise<Transcript> {
    const enough = this.timeouts < fullTimeouts ? Infinity : Math.max(shortestSeconds, headroom * this.slowestSeconds);
    const time = {
      cpuSeconds: Math.min(this.limits.cpuSeconds, enough),
      wallSeconds: Math.min(this.limits.wallSeconds, enough),
    };
    const transcript = await this.workspace.machine.gate.together(() => lane.play(script, warm, time));
    this.slowestSeconds = Math.max(this.slowestSeconds, lane.slowestSeconds);
    if (transcript.ending !== "timed-out" || enough === Infinity) return transcript;
    const message = `${transcript.problem?.message} It was given less time than usual, after running out of time before.`;
    return { ...transcript, problem: { message } };
  }

  private async takeLane(): Promise<Lane> {
    const lane = this.free.pop();
    if (lane) return lane;
    if (this.laneCount === this.lanes) return new Promise((resolve) => this.queue.push(resolve));
    return new Lane(this.workspace, this.launch, this.limits, { index: this.laneCount++, of: this.lanes });
  }
}
