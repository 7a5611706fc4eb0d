import { closeSync, openSync } from "node:fs";

import { type Limits, megabyte } from "../model/limits.js";
import { linesOf, type Player, type Script, type Transcript } from "../model/transcript.js";
import { endingOf } from "./ending.js";
import type { InputFile } from "./input-file.js";
import type { Launch } from "./launch.js";
import { systemTimeDiscount } from "./proc.js";
import { Recording } from "./recording.js";
import { empty } from "./scratch.js";
import { Session } from "./session.js";
import { Silence } from "./silence.js";
import { watch } from "./watchdog.js";
import type { Workspace } from "./workspace.js";

/** Bubblewrap, the launcher and a runtime's own threads. */
const ourProcesses = 32;
const stopMilliseconds = 2000;

/** A working directory in which one submission runs, one case at a time. */
export class Lane {
  private readonly cwd: string;
  private readonly temp: string;
  private readonly input: InputFile;
  private readonly silence: Silence;
  private server?: Session;
  /** The most time that any run which ended in time has needed. */
  slowestSeconds = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly launch: Launch,
    private readonly limits: Limits,
    private readonly place: { index: number; of: number },
  ) {
    this.cwd = workspace.folder(`run${place.index}`);
    this.temp = workspace.folder(`temp${place.index}`);
    this.input = workspace.inputFile(`input${place.index}`);
    this.silence = new Silence(workspace.machine.host.hasProc);
  }

  /** `time` may be shorter than the assignment's limits. */
  async play(script: Script, warm: boolean, time: Pick<Limits, "cpuSeconds" | "wallSeconds">): Promise<Transcript> {
    const { input } = script;
    const isFixed = typeof input === "string";
    for (const folder of [this.cwd, this.temp]) empty(folder);
    this.workspace.write(this.cwd, { ...this.launch.files, ...script.files });
    if (isFixed) this.input.fill(input);

    const recording = new Recording(isFixed ? linesOf(input).values() : undefined);
    if (warm && !this.server?.alive) this.server = this.start(true, false);
    const session = warm && this.server ? this.server : this.start(false, isFixed);
    session.record(recording, this.limits.outputMb * megabyte);
    if (warm) session.send(isFixed ? "\0F" : "\0D");
    const stopWatching = watch({
      pid: session.tree.pid,
      recording,
      limits: this.withOverhead({ ...this.limits, ...time }),
      folders: [this.cwd, this.temp],
      hasProc: this.workspace.machine.host.hasProc,
      cutOff: (ending, message) => session.cutOff(ending, message),
    });
    try {
      if (!isFixed) await this.converse(input, session, recording, warm);
      await recording.finished();
    } catch (error) {
      session.cutOff("still-waiting");
      await recording.finished();
      throw error;
    } finally {
      stopWatching();
    }
    const ending = await endingOf(recording, this.launch, session.greeting !== undefined);
    if (ending.ending !== "timed-out") this.slowestSeconds = Math.max(this.slowestSeconds, recording.neededSeconds);
    return { turns: recording.transcribe(), stderr: recording.stderr, ...ending, ...(warm && { warm }) };
  }

  private async converse(player: Player, session: Session, recording: Recording, warm: boolean): Promise<void> {
    await session.started;
    const isPaced = this.launch.paced && session.greeting !== "unpaced";
    const settle = async (): Promise<string> => {
      await (isPaced ? recording.settled() : this.silence.settled(recording, session.tree.pid));
      return recording.lastPrinted;
    };
    await player({
      opening: await settle(),
      get waiting(): boolean {
        return recording.waiting;
      },
      type: async (line) => {
        if (!recording.waiting) return "";
        recording.typed(line);
        session.send(line);
        return settle();
      },
    });
    if (!recording.waiting) return;
    if (!warm || !isPaced) return session.cutOff("still-waiting");
    // Asking it to stop keeps the warm process for the next run.
    recording.cutOff = { ending: "still-waiting" };
    session.send("\0S");
    const timer = setTimeout(() => session.cutOff("still-waiting"), stopMilliseconds);
    await recording.finished();
    clearTimeout(timer);
  }

  private withOverhead(limits: Limits): Limits {
    const { cpuSeconds = 0, memoryMb = 32 } = this.launch.overhead ?? {};
    return {
      ...limits,
      cpuSeconds: limits.cpuSeconds + cpuSeconds,
      memoryMb: limits.memoryMb + memoryMb,
      processes: limits.processes + ourProcesses,
    };
  }

  private start(warm: boolean, readsFile: boolean): Session {
    const { launch, cwd, temp } = this;
    const limits = this.withOverhead(this.limits);
    const inputFile = this.input.path;
    const stdin = readsFile ? openSync(inputFile, "r") : undefined;
    try {
      const tree = this.workspace.start((warm && launch.warmCommand) || launch.command, {
        toolchain: launch.toolchain,
        readable: [launch.code, inputFile],
        writable: [cwd],
        cwd,
        temp,
        stdin,
        env: {
          ...launch.env,
          GRIDGRADE_PACED: launch.paced ? "1" : "0",
          ...(warm && { GRIDGRADE_WARM: "1" }),
          ...((warm || readsFile) && { GRIDGRADE_INPUT: inputFile }),
        },
        limits: {
          // A warm runtime that does not fork adds up the time of all its runs.
          cpuSeconds: warm && launch.overhead ? undefined : systemTimeDiscount * limits.cpuSeconds + 1,
          memoryBytes: limits.memoryMb * megabyte,
          fileBytes: limits.filesMb * megabyte,
          processes: 2 * limits.processes * this.place.of,
        },
      });
      return new Session(tree);
    } finally {
      if (stdin !== undefined) closeSync(stdin);
    }
  }
}
