import { closeSync, openSync } from "node:fs";
import { basename, join, parse } from "node:path";
import type { Launch, Place, Server } from "../languages/launch.js";
import { type Limits, megabyte } from "../model/limits.js";
import type { InputFile } from "../sandbox/input-file.js";
import type { Files } from "../sandbox/mirror.js";
import { systemTimeDiscount } from "../sandbox/proc.js";
import { blockBytes } from "../sandbox/scratch.js";
import type { Confinement, Workspace } from "../sandbox/workspace.js";
import { folderForCase, writtenFiles } from "./case-folder.js";
import { converse } from "./dialog.js";
import { endingOf } from "./ending.js";
import { type Input, type Invocation, inputOf, type RunResult } from "./invocation.js";
import { Recording } from "./recording.js";
import { Session } from "./session.js";
import { Silence } from "./silence.js";
import { watch } from "./watchdog.js";

/** What the sandbox, the supervisor and a runtime's own threads take. */
const ours = { processes: 32, memoryMb: 32, mountPointBytes: 32 * blockBytes };
const usualStackMb = 8;
/** With this much free, the disk is not what holds a program back, however large its file limit. */
const ampleDiskMb = 64;
/** How many lines of a fixed input are typed before the rest is handed over at once. */
const typedLines = 100_000;
const noFiles: Files = new Map();

export interface Built {
  launch: Launch;
  /** The path of the file that starts it, and its working directory. */
  entry: string;
  folder: string;
}

/** What the files that we put there count as, which is no part of what the program writes. */
function sizeOf(files: Files): number {
  let bytes = ours.mountPointBytes;
  for (const [path, content] of files) bytes += Buffer.byteLength(content) + blockBytes * path.split("/").length;
  return bytes;
}

function withOverhead(limits: Limits, { overhead }: Launch, timeShare = 1): Limits {
  return {
    ...limits,
    cpuSeconds: timeShare * limits.cpuSeconds + (overhead?.cpuSeconds ?? 0),
    wallSeconds: timeShare * limits.wallSeconds,
    memoryMb: limits.memoryMb + (overhead?.memoryMb ?? ours.memoryMb),
    processes: limits.processes + ours.processes,
  };
}

/** In a dialog, a program that seems to bypass its launcher is watched from outside. */
function isPaced({ kind }: Input, { paced, hasLauncher = true }: Launch): boolean {
  return hasLauncher && (kind === "typed" || (kind === "dialog" && paced));
}

/** The folders in which a submission runs, one run at a time, and the supervisors that wait in them. */
export class Box {
  private place: Place;
  private readonly input: InputFile;
  private readonly silence: Silence;
  /** A reused runtime needs a supervisor that starts new ones beside it. The key says which of the two it is. */
  private readonly supervisors = new Map<boolean, { session: Session; setup: string }>();
  private hasSeenHidden = false;
  wasShortOfDisk = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly limits: Limits,
    private readonly index: number,
  ) {
    this.place = this.newPlace();
    this.input = workspace.inputFile(`input${index}`);
    this.silence = new Silence(workspace.machine.host.hasProc);
  }

  /** Without a `server` the run gets a process and a sandbox of its own. */
  async run(built: Built, invocation: Invocation, server?: Server): Promise<RunResult> {
    const { kase, expectedBytes = 0 } = invocation;
    const { launch, entry, folder } = built;
    const input =
      invocation.input.kind === "typed" && !launch.pacesWords ? inputOf(invocation.input.text) : invocation.input;
    // A supervisor's memory may still hold something of a hidden case.
    if (this.hasSeenHidden && !kase?.hidden) await this.endSupervisors();
    this.hasSeenHidden = kase?.hidden ?? false;
    const toWrite = Object.keys(kase?.writes ?? {});
    const files = folderForCase(launch.files, entry, invocation.files, toWrite, folder);
    await this.layOut(files, launch.built);
    this.input.fill(input.kind === "dialog" ? "" : input.text);
    this.checkDisk(Math.min(this.limits.filesMb, ampleDiskMb));

    const { home, temp } = this.place;
    const session = await this.start(built, { ...invocation, input }, server);
    // Twice a right output leaves room for prompts, and for a wrong one to be seen as merely wrong.
    const recording = session.record(new Recording(input), this.limits.outputMb * megabyte + 2 * expectedBytes);
    const limits = withOverhead(this.limits, launch, invocation.timeShare);
    const { hasProc } = this.workspace.machine.host;
    const stopWatching = watch({
      session,
      recording,
      limits: { ...limits, memoryMb: limits.memoryMb + (server ? ours.memoryMb : 0) },
      folders: [home, temp, ...(session.slashTmp ? [session.slashTmp] : [])],
      givenBytes: () => sizeOf(files),
      hasProc,
      timesEachTurn: launch.timesEachTurn,
    });
    try {
      if (input.kind === "dialog") await converse(input, session, recording, launch, this.silence);
      await recording.finished();
    } catch (error) {
      await session.end();
      throw error;
    } finally {
      stopWatching();
    }
    if (!session.isClean) await session.end();
    // The program has ended its supervisor, or that could not start. A process of its own shows what really happens.
    if (server && !recording.isReported && !recording.cutOff) return this.run(built, invocation);
    this.checkDisk(1);

    const seesReads = launch.paced && recording.greeting !== "unpaced";
    return {
      ...recording.transcribe(),
      ...(!seesReads && input.kind === "typed" && { readsUnseen: true }),
      ...(seesReads && isPaced(input, launch) && !recording.signals.has("W") && { readNothing: true }),
      ...(!server?.reusesRuntime && { exitStatus: recording.exitStatus }),
      ...(!server?.order && (!server || launch.overhead) && { startedSlowly: true }),
      ...(toWrite.length > 0 && { written: writtenFiles(join(home, folder), toWrite, home, hasProc) }),
      home,
      ...(await endingOf(recording, launch, home)),
    };
  }

  private newPlace(): Place {
    const folder = (name: string): string => this.workspace.folder(`${name}${this.index}`);
    return { home: folder("run"), temp: folder("temp"), built: folder("built") };
  }

  /** Windows lets nobody remove a file that an earlier run still has open, so the box then moves to new folders. */
  private async layOut(files: Files, built = noFiles, mayMove = true): Promise<void> {
    const { workspace, place } = this;
    try {
      workspace.fill(place.home, files);
      workspace.fill(place.temp, noFiles);
      workspace.fill(place.built, built);
    } catch (error) {
      if (!mayMove || workspace.machine.host.platform !== "win32") throw error;
      await this.endSupervisors();
      this.place = this.newPlace();
      await this.layOut(files, built, false);
    }
  }

  private checkDisk(neededMb: number): void {
    this.wasShortOfDisk ||= this.workspace.machine.scratch.freeBytes() < neededMb * megabyte;
  }

  private async endSupervisors(): Promise<void> {
    await Promise.all([...this.supervisors.values()].map(({ session }) => session.end()));
  }

  /** Starts a run. src/languages/README.md has the settings, and the form of an order. */
  private async start(built: Built, { input, kase }: Invocation, server?: Server): Promise<Session> {
    const { launch, entry } = built;
    const { place, workspace } = this;
    const args = kase?.args ?? [];
    const settings = {
      GRIDGRADE_PACED: String(isPaced(input, launch) && !launch.pacesItself ? typedLines : 0),
      ...(input.kind !== "dialog" && { GRIDGRADE_INPUT: this.input.path }),
      ...(input.kind === "typed" && input.byWords && { GRIDGRADE_WORDS: "1" }),
      ...(launch.skipsSleeps && launch.paced && { GRIDGRADE_SKIP_SLEEPS: "1" }),
      ...(kase?.args && { GRIDGRADE_NAME: launch.native ? `./${parse(entry).name}` : basename(entry) }),
    };
    const confinement = this.confinementOf(built, server);
    if (!server) {
      const stdin = input.kind === "dialog" ? undefined : openSync(this.input.path, "r");
      try {
        const env = { ...launch.env, ...settings };
        return new Session(workspace, [...launch.command(place), ...args], { ...confinement, env, stdin });
      } finally {
        if (stdin !== undefined) closeSync(stdin);
      }
    }
    const command = server.command(place);
    const [setup, role] = [JSON.stringify([command, confinement]), server.reusesRuntime ?? false];
    let known = this.supervisors.get(role);
    if (known?.setup !== setup || !known.session.isAlive) {
      await known?.session.end();
      known = { session: new Session(workspace, command, confinement, true), setup };
      this.supervisors.set(role, known);
    }
    known.session.order(confinement.cwd, settings, [...(server.order ?? launch.command)(place), ...args]);
    return known.session;
  }

  private confinementOf({ launch, folder }: Built, server?: Server): Confinement {
    const { home, temp, built } = this.place;
    const limits = withOverhead(this.limits, launch);
    return {
      toolchain: launch.toolchain,
      readable: [...launch.readable, built, this.input.path],
      writable: [home],
      cwd: join(home, folder),
      temp,
      env: launch.env,
      limits: {
        // A reused runtime adds up the time of all its runs.
        cpuSeconds:
          server?.reusesRuntime || launch.timesEachTurn ? undefined : systemTimeDiscount * limits.cpuSeconds + 1,
        memoryBytes: launch.mapsAllMemory ? undefined : limits.memoryMb * megabyte,
        fileBytes: limits.filesMb * megabyte,
        stackBytes: (launch.stackMb ?? usualStackMb) * megabyte,
        processes: 2 * limits.processes * (this.index + 1),
      },
    };
  }
}
