import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { namesIn } from "../files/read.js";
import { partialSuffix, readIfThere, writeAtomically } from "../files/write.js";
import { codeOf, UsageError } from "../model/errors.js";
import type { Assessment } from "./assessment.js";

const heartbeatMilliseconds = 5000;
const abandonedMilliseconds = 60_000;

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function isAbandoned(lock: string): boolean {
  const age = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  const [pid, host] = String(readIfThere(lock) ?? "").split(" ");
  // A lock is empty for a moment as it is made, and for good if the disk was full.
  if (!pid) return age > 1000;
  return age > abandonedMilliseconds || (host === hostname() && !isAlive(Number(pid)));
}

/** What an output folder remembers between runs. Holding one means holding the folder. */
export class Store {
  private readonly used = new Set<string>();
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(
    private readonly folder: string,
    private readonly lock: string,
  ) {
    this.heartbeat = setInterval(this.touch, heartbeatMilliseconds).unref();
    process.once("exit", this.release);
  }

  /** Waits for any other run on the same folder to end. */
  static async open(out: string, onWait: () => void): Promise<Store> {
    const folder = join(out, ".gridgrade");
    const lock = join(folder, "lock");
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      if (codeOf(error) === "ENOSPC") throw error;
      throw new UsageError(`Results cannot be written to ${out}: it is not a folder that you may write in.`);
    }
    for (let attempt = 0; ; attempt++) {
      try {
        writeFileSync(lock, `${process.pid} ${hostname()}`, { flag: "wx" });
        break;
      } catch (error) {
        if (codeOf(error) !== "EEXIST") throw error;
      }
      if (isAbandoned(lock)) rmSync(lock, { force: true });
      else if (attempt === 0) onWait();
      await delay(100);
    }
    for (const place of [out, ...namesIn(out).map((name) => join(out, name))]) {
      const ours = place === out || /(\.gridgrade|feedback|students)$/.test(place);
      for (const name of ours ? namesIn(place) : []) if (name.endsWith(partialSuffix)) rmSync(join(place, name));
    }
    return new Store(folder, lock);
  }

  /** Anything unreadable counts as absent, and is simply run again. */
  get(key: string): Assessment | undefined {
    try {
      const assessment: Assessment = JSON.parse(String(readIfThere(this.fileOf(key))));
      this.used.add(`${key}.json`);
      return assessment.status === "graded" || assessment.status === "build-failed" ? assessment : undefined;
    } catch {
      return undefined;
    }
  }

  /** Keeps only what a rerun could not improve on. */
  put(key: string, assessment: Assessment): void {
    if (assessment.status === "not-graded" || (assessment.status === "graded" && assessment.evaluation.partial)) return;
    writeAtomically(this.fileOf(key), JSON.stringify(assessment));
    this.used.add(`${key}.json`);
  }

  /** After a whole class, forgets what no submission needed. */
  prune(): void {
    for (const name of readdirSync(this.folder))
      if (name.endsWith(".json") && !this.used.has(name)) rmSync(join(this.folder, name));
  }

  readonly release = (): void => {
    clearInterval(this.heartbeat);
    process.off("exit", this.release);
    rmSync(this.lock, { force: true });
  };

  private readonly touch = (): void => {
    try {
      utimesSync(this.lock, new Date(), new Date());
    } catch {
      // The folder has been removed under us; the next write will say so.
    }
  };

  private fileOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}
