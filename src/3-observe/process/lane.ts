import { closeSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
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

/** Bubblewrap, the launcher and a runtime's own threads. */
const ourProcesses = 32;
const usualStackMb = 8;
/** With this much free, the disk is not what holds a program back, however large its file limit. */
const ampleDiskMb = 64;
const mountPointBytes = 32 * blockBytes;

export interface Built {
  workspace: Workspace;
  launch: Launch;
  /** The path of the file that starts it. */
  entry: string;
  limits: Limits;
  lanes: number;
}

/** What the files that we put there count as, which is no part of what the program writes. */
function sizeOf(files: Files): number {
  let bytes = 0;
  for (const [path, content] of files) bytes += Buffer.byteLength(content) + blockBytes * path.split("/").length;
  return bytes;
}

/** A launcher's process, with the folder that it has for /tmp. Bubblewrap mounts into that, so it cannot be shared. */
interface Started {
  session: Session;
  slashTmp?: string;
}

/** A copy of a submission's folder, in which it runs one case at a time. */
export class Lane {
  private readonly home: string;
  private readonly temp: string;
  private readonly input: InputFile;
  private readonly silence: Silence;
  private server?: Started;
  private serverSawHidden = false;
  wasShortOfDisk = false;

  constructor(
    private readonly built: Built,
    index: number,
  ) {
    const { workspace } = built;
    this.home = workspace.folder(`run${index}`);
    this.temp = workspace.folder(`temp${index}`);
    this.input = workspace.inputFile(`input${index}`);
    this.silence = new Silence(workspace.machine.host.hasProc);
  }

  async run(
    script: Script,
    { way, brief, expectedBytes = 0, hidden = false }: RunOptions,
    warm: boolean,
  ): Promise<Run> {
    const { workspace, launch, entry, limits } = this.built;
    const input = way === "watched" && typeof script.input === "string" ? typist(script.input) : script.input;
    const isFixed = typeof input === "string";
    if (this.serverSawHidden && !hidden) await this.endServer();
    this.serverSawHidden ||= hidden;
    const files = folderForCase(launch.files, entry, script.files);
    workspace.fill(this.home, files);
    workspace.fill(this.temp, new Map());
    if (isFixed) this.input.fill(input);
    if (!warm) this.checkDisk(Math.min(limits.filesMb, ampleDiskMb));

    const recording = new Recording(isFixed ? piecesOf(input, way) : undefined);
    if (warm && !this.server?.session.alive) this.server = this.start(quickLines, { warm, way });
    const started =
      warm && this.server ? this.server : this.start(piecesToPace(way, isFixed, launch.paced), { isFixed, way });
    const { session, slashTmp } = started;
    // Twice a right output leaves room for prompts, and for a wrong one to be seen as merely wrong.
    session.record(recording, limits.outputMb * megabyte + 2 * expectedBytes);
    if (warm) session.send(isFixed ? "\0F" : "\0D");
    const stopWatching = watch({
      pid: session.tree.pid,
      recording,
      limits: this.withOverhead(brief ? { ...limits, cpuSeconds: briefSeconds, wallSeconds: briefSeconds } : limits),
      folders: [this.home, this.temp, ...(slashTmp ? [slashTmp] : [])],
      givenBytes: sizeOf(files) + mountPointBytes,
      hasProc: workspace.machine.host.hasProc,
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
    return {
      ...recording.transcribe(),
      ...(await endingOf(recording, session, launch, this.home)),
      ...(warm && { warm }),
      seconds: recording.neededSeconds,
    };
  }

  private checkDisk(neededMb: number): void {
    this.wasShortOfDisk ||= this.built.workspace.machine.scratch.freeBytes() < neededMb * megabyte;
  }

  private async endServer(): Promise<void> {
    const tree = this.server?.session.tree;
    tree?.kill();
    await tree?.done;
    this.server = undefined;
    this.serverSawHidden = false;
  }

  private withOverhead(limits: Limits): Limits {
    const { cpuSeconds = 0, memoryMb = 32 } = this.built.launch.overhead ?? {};
    return {
      ...limits,
      cpuSeconds: limits.cpuSeconds + cpuSeconds,
      memoryMb: limits.memoryMb + memoryMb,
      processes: limits.processes + ourProcesses,
    };
  }

  private start(
    paced: number,
    { warm = false, isFixed: readsFile, way }: { warm?: boolean; isFixed?: boolean; way: Way },
  ): Started {
    const { workspace, launch, entry, lanes } = this.built;
    const limits = this.withOverhead(this.built.limits);
    const inputFile = this.input.path;
    const slashTmp = workspace.machine.sandbox.kind === "bubblewrap" ? workspace.throwawayFolder() : undefined;
    const stdin = readsFile ? openSync(inputFile, "r") : undefined;
    try {
      const tree = workspace.start(launch.command(this.home, warm), {
        toolchain: launch.toolchain,
        readable: [...launch.readable, inputFile],
        writable: [this.home],
        cwd: dirname(join(this.home, entry)),
        temp: this.temp,
        slashTmp,
        stdin,
        env: {
          ...launch.env,
          GRIDGRADE_PACED: String(paced),
          ...(way === "words" && { GRIDGRADE_WORDS: "1" }),
          ...(warm && { GRIDGRADE_WARM: "1" }),
          ...((warm || readsFile) && { GRIDGRADE_INPUT: inputFile }),
        },
        limits: {
          // A warm runtime that does not fork adds up the time of all its runs.
          cpuSeconds: warm && launch.overhead ? undefined : systemTimeDiscount * limits.cpuSeconds + 1,
          memoryBytes: limits.memoryMb * megabyte,
          fileBytes: limits.filesMb * megabyte,
          stackBytes: (launch.stackMb ?? usualStackMb) * megabyte,
          processes: 2 * limits.processes * lanes,
        },
      });
      return { session: new Session(tree), slashTmp };
    } finally {
      if (stdin !== undefined) closeSync(stdin);
    }
  }
}
