import { closeSync, openSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import type { Launch } from "../../languages/launch.js";
import { type Limits, megabyte } from "../../model/limits.js";
import type { Script } from "../../model/transcript.js";
import type { InputFile } from "../../sandbox/input-file.js";
import type { Files } from "../../sandbox/mirror.js";
import { systemTimeDiscount } from "../../sandbox/proc.js";
import { blockBytes } from "../../sandbox/scratch.js";
import type { Workspace } from "../../sandbox/workspace.js";
import { briefSeconds, quickLines, type Run, type RunOptions, type Way } from "../runnable.js";
import { folderForCase } from "./case-folder.js";
import { converse, typist } from "./dialog.js";
import { endingOf } from "./ending.js";
import { piecesOf, piecesToPace } from "./pacing.js";
import { Recording } from "./recording.js";
import { Session } from "./session.js";
import { Silence } from "./silence.js";
import { watch } from "./watchdog.js";
import { writtenFiles } from "./written-files.js";

/** The sandbox, the launcher and a runtime's own threads. */
const ourProcesses = 32;
const usualStackMb = 8;
/** With this much free, the disk is not what holds a program back, however large its file limit. */
const ampleDiskMb = 64;
const mountPointBytes = 32 * blockBytes;

/** Where one submission's programs run. */
export interface Track {
  workspace: Workspace;
  limits: Limits;
  lanes: number;
}

export interface Built {
  launch: Launch;
  /** The path of the file that starts it. */
  entry: string;
}

/** Whether the warm runner that was started for one program can run another. */
function canServe(first: Built, next: Built): boolean {
  const kindOf = ({ launch, entry }: Built): string =>
    JSON.stringify([launch.toolchain, launch.env, launch.skipsSleeps, dirname(entry)]);
  return first === next || (next.launch.order !== undefined && kindOf(first) === kindOf(next));
}

/** What the files that we put there count as, which is no part of what the program writes. */
function sizeOf(files: Files): number {
  let bytes = 0;
  for (const [path, content] of files) bytes += Buffer.byteLength(content) + blockBytes * path.split("/").length;
  return bytes;
}

function withOverhead(limits: Limits, { overhead }: Launch): Limits {
  const { cpuSeconds = 0, memoryMb = 32 } = overhead ?? {};
  return {
    ...limits,
    cpuSeconds: limits.cpuSeconds + cpuSeconds,
    memoryMb: limits.memoryMb + memoryMb,
    processes: limits.processes + ourProcesses,
  };
}

/** A launcher's process, with the folder that it has for /tmp. The sandbox mounts into that, so it cannot be shared. */
interface Started {
  built: Built;
  session: Session;
  slashTmp?: string;
}

/** A copy of a submission's folder, in which it runs one case at a time. */
export class Lane {
  private home: string;
  private temp: string;
  private readonly input: InputFile;
  private readonly order: InputFile;
  private readonly silence: Silence;
  private server?: Started;
  private serverSawHidden = false;
  wasShortOfDisk = false;

  constructor(
    private readonly track: Track,
    private readonly index: number,
  ) {
    const { workspace } = track;
    this.home = workspace.folder(`run${index}`);
    this.temp = workspace.folder(`temp${index}`);
    this.input = workspace.inputFile(`input${index}`);
    this.order = workspace.inputFile(`order${index}`);
    this.silence = new Silence(workspace.machine.host.hasProc);
  }

  async run(built: Built, script: Script, options: RunOptions, warm: boolean): Promise<Run> {
    const { way, brief, kase, expectedBytes = 0, hidden = false } = options;
    const { workspace, limits } = this.track;
    const { launch, entry } = built;
    const input = way === "watched" && typeof script.input === "string" ? typist(script.input) : script.input;
    const isFixed = typeof input === "string";
    const isUnfit = warm && this.server !== undefined && !canServe(this.server.built, built);
    if (isUnfit || (this.serverSawHidden && !hidden)) await this.endServer();
    this.serverSawHidden ||= hidden;
    const toWrite = Object.keys(kase?.writes ?? {});
    const files = folderForCase(launch.files, entry, script.files, toWrite);
    await this.layOut(files);
    if (isFixed) this.input.fill(input);
    this.order.fill((warm && launch.order?.(this.home)) || "");
    if (!warm) this.checkDisk(Math.min(limits.filesMb, ampleDiskMb));

    const recording = new Recording(isFixed ? piecesOf(input, way) : undefined);
    const paced = warm ? quickLines : piecesToPace(way, isFixed, launch.paced);
    if (warm && !this.server?.session.alive) this.server = this.start(built, paced, { warm, way });
    const started = warm && this.server ? this.server : this.start(built, paced, { isFixed, way, args: kase?.args });
    const { session, slashTmp } = started;
    // Twice a right output leaves room for prompts, and for a wrong one to be seen as merely wrong.
    session.record(recording, limits.outputMb * megabyte + 2 * expectedBytes);
    if (warm) session.send(isFixed ? "\0F" : "\0D");
    const stopWatching = watch({
      pid: session.tree.pid,
      recording,
      limits: withOverhead(brief ? { ...limits, cpuSeconds: briefSeconds, wallSeconds: briefSeconds } : limits, launch),
      folders: [this.home, this.temp, ...(slashTmp ? [slashTmp] : [])],
      givenBytes: sizeOf(files) + mountPointBytes,
      hasProc: workspace.machine.host.hasProc,
      timesEachTurn: launch.timesEachTurn,
      cutOff: (cause) => session.cutOff(cause),
    });
    try {
      if (!isFixed)
        await converse(input, {
          session,
          recording,
          silence: this.silence,
          paced: launch.paced,
          warm,
          endsInput: way === "watched",
        });
      await recording.finished();
    } catch (error) {
      session.cutOff({ ending: "still-waiting" });
      await recording.finished();
      throw error;
    } finally {
      stopWatching();
      if (!warm) this.checkDisk(1);
      if (slashTmp && !session.alive) workspace.discard(slashTmp);
    }
    // Only a new launcher is believed when it says that a source does not compile.
    if (started.built !== built && recording.signals.has("B")) {
      await this.endServer();
      return this.run(built, script, options, warm);
    }
    const seesReads = paced > 0 && launch.paced && session.greeting !== "unpaced";
    return {
      ...recording.transcribe(),
      ...(seesReads && !recording.signals.has("W") && { readNothing: true }),
      ...(!warm && { exitStatus: recording.exitStatus }),
      ...(toWrite.length > 0 && { written: writtenFiles(dirname(join(this.home, entry)), toWrite, this.home) }),
      home: this.home,
      ...(await endingOf(recording, session, launch, this.home)),
      ...(warm && { warm }),
      seconds: recording.neededSeconds,
    };
  }

  /** Windows lets nobody remove a file that an earlier run still has open, so the lane then moves to new folders. */
  private async layOut(files: Files): Promise<void> {
    const { workspace } = this.track;
    try {
      workspace.fill(this.home, files);
      workspace.fill(this.temp, new Map());
    } catch (error) {
      if (workspace.machine.host.platform !== "win32") throw error;
      await this.endServer();
      this.home = workspace.folder(`run${this.index}`);
      this.temp = workspace.folder(`temp${this.index}`);
      workspace.fill(this.home, files);
    }
  }

  private checkDisk(neededMb: number): void {
    this.wasShortOfDisk ||= this.track.workspace.machine.scratch.freeBytes() < neededMb * megabyte;
  }

  private async endServer(): Promise<void> {
    const tree = this.server?.session.tree;
    tree?.kill();
    await tree?.done;
    this.server = undefined;
    this.serverSawHidden = false;
  }

  private start(
    built: Built,
    paced: number,
    { warm = false, isFixed: readsFile, way, args }: { warm?: boolean; isFixed?: boolean; way: Way; args?: string[] },
  ): Started {
    const { workspace, lanes } = this.track;
    const { launch, entry } = built;
    const limits = withOverhead(this.track.limits, launch);
    const inputFile = this.input.path;
    const slashTmp = workspace.machine.sandbox.hasNamespaces ? workspace.throwawayFolder() : undefined;
    const stdin = readsFile ? openSync(inputFile, "r") : undefined;
    try {
      const tree = workspace.start([...launch.command(this.home, warm, this.temp), ...(args ?? [])], {
        toolchain: launch.toolchain,
        readable: [...launch.readable, inputFile, ...(warm ? [this.order.path] : [])],
        writable: [this.home],
        cwd: dirname(join(this.home, entry)),
        temp: this.temp,
        slashTmp,
        stdin,
        env: {
          ...launch.env,
          GRIDGRADE_PACED: String(paced),
          ...(launch.skipsSleeps && launch.paced && { GRIDGRADE_SKIP_SLEEPS: "1" }),
          ...(way === "words" && { GRIDGRADE_WORDS: "1" }),
          ...(warm && { GRIDGRADE_WARM: "1", GRIDGRADE_ORDER: this.order.path }),
          ...(args && { GRIDGRADE_NAME: launch.native ? `./${parse(entry).name}` : basename(entry) }),
          ...((warm || readsFile) && { GRIDGRADE_INPUT: inputFile }),
        },
        limits: {
          // A warm runtime that does not fork adds up the time of all its runs.
          cpuSeconds:
            (warm && launch.overhead) || launch.timesEachTurn ? undefined : systemTimeDiscount * limits.cpuSeconds + 1,
          memoryBytes: launch.mapsAllMemory ? undefined : limits.memoryMb * megabyte,
          fileBytes: limits.filesMb * megabyte,
          stackBytes: (launch.stackMb ?? usualStackMb) * megabyte,
          processes: 2 * limits.processes * lanes,
        },
      });
      return { built, session: new Session(tree), slashTmp };
    } finally {
      if (stdin !== undefined) closeSync(stdin);
    }
  }
}
