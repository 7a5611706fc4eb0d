import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";

/** What a process tree is doing, as Linux's /proc tells it. */
export interface Usage {
  cpuSeconds: number;
  memoryBytes: number;
  threads: number;
  /** Some thread is running or waiting for a core or the disk: it is not asleep, however slow the machine is. */
  busy: boolean;
}

/** Output that we keep unbuffered costs system time which a program would not spend elsewhere, so that counts less. */
export const systemTimeDiscount = 4;

const ticksPerSecond = 100;
const pageBytes = 4096;
/** Fields of /proc/PID/stat, counted from the one after the name. */
const field = { state: 0, parent: 1, session: 3, firstTime: 11, lastTime: 14, threads: 17, resident: 21 };

/** A process may end at any moment, so every read may fail. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function processIds(): string[] {
  return readdirSync("/proc").filter((name) => /^\d+$/.test(name));
}

function statOf(folder: string): string[] {
  const text = orElse("", () => readFileSync(`${folder}/stat`, "latin1"));
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

export function usageOf(root: number): Usage {
  const all = processIds().map((pid) => ({ pid, stat: statOf(`/proc/${pid}`) }));
  const tree = new Set(all.filter(({ stat }) => stat[field.session] === String(root)));
  for (const { pid } of tree) for (const other of all) if (other.stat[field.parent] === pid) tree.add(other);

  const usage: Usage = { cpuSeconds: 0, memoryBytes: 0, threads: 0, busy: false };
  for (const { pid, stat } of tree) {
    const [user = 0, system = 0, childUser = 0, childSystem = 0] = stat
      .slice(field.firstTime, field.lastTime + 1)
      .map(Number);
    usage.cpuSeconds += (user + childUser + (system + childSystem) / systemTimeDiscount) / ticksPerSecond;
    usage.memoryBytes += Number(stat[field.resident]) * pageBytes;
    usage.threads += Number(stat[field.threads]);
    const tasks = orElse([], () => readdirSync(`/proc/${pid}/task`));
    usage.busy ||= tasks.some((task) => /[RD]/.test(statOf(`/proc/${pid}/task/${task}`)[field.state] ?? ""));
  }
  return usage;
}

/** Ends processes that left their group: those working inside a folder of ours, or running as a user that we made up. */
export function endStrays(folder: string, madeUpUser?: number): void {
  for (const pid of processIds()) {
    const isStray =
      orElse(false, () => `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`)) ||
      (madeUpUser !== undefined && orElse(false, () => statSync(`/proc/${pid}`).uid === madeUpUser));
    if (isStray) orElse(false, () => process.kill(Number(pid), "SIGKILL"));
  }
}
