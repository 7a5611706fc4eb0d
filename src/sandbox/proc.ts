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
  const text = orElse("", () => readFileSync(`${folder}/stat`, "utf8"));
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

function treeOf(root: number): Set<{ pid: string; stat: string[] }> {
  const all = processIds().map((pid) => ({ pid, stat: statOf(`/proc/${pid}`) }));
  const tree = new Set(all.filter(({ stat }) => stat[field.session] === String(root)));
  for (const { pid } of tree) for (const other of all) if (other.stat[field.parent] === pid) tree.add(other);
  return tree;
}

function tasksOf(pid: string): string[] {
  return orElse([], () => readdirSync(`/proc/${pid}/task`)).map((task) => `/proc/${pid}/task/${task}`);
}

const isBusy = (task: string): boolean => /[RD]/.test(statOf(task)[field.state] ?? "");

/** What a process tree is waiting for, by the kernel function in which each thread sleeps. */
export function activityOf(root: number): "busy" | "reading" | "pausing" | "asleep" {
  const tasks = [...treeOf(root)].flatMap(({ pid }) => tasksOf(pid));
  if (tasks.some(isBusy)) return "busy";
  const places = tasks.map((task) => orElse("", () => readFileSync(`${task}/wchan`, "latin1"))).join();
  if (/pipe_read|unix_stream_(read|data_wait)/.test(places)) return "reading";
  return places.includes("nanosleep") ? "pausing" : "asleep";
}

export function usageOf(root: number): Usage {
  const usage: Usage = { cpuSeconds: 0, memoryBytes: 0, threads: 0, busy: false };
  for (const { pid, stat } of treeOf(root)) {
    const [user = 0, system = 0, childUser = 0, childSystem = 0] = stat
      .slice(field.firstTime, field.lastTime + 1)
      .map(Number);
    usage.cpuSeconds += (user + childUser + (system + childSystem) / systemTimeDiscount) / ticksPerSecond;
    usage.memoryBytes += Number(stat[field.resident]) * pageBytes;
    usage.threads += Number(stat[field.threads]);
    usage.busy ||= tasksOf(pid).some(isBusy);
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
