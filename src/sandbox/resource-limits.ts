import { readFileSync } from "node:fs";
import { findPrograms, type Host } from "./host.js";

/** Limits that the system enforces on each process. The watchdog adds those that span a tree. */
export interface ResourceLimits {
  cpuSeconds?: number;
  memoryBytes?: number;
  fileBytes: number;
  stackBytes?: number;
  processes?: number;
}

/** Asking for more stack than this would keep a program from starting. */
function hardStackLimit({ hasProc }: Host): number {
  const limits = hasProc ? readFileSync("/proc/self/limits", "utf8") : "";
  return Number(/^Max stack size +\S+ +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}

/** Returns what goes before a command to limit it: prlimit on Linux, the shell's ulimit on macOS, nothing on Windows. */
export function resourceLimiter(host: Host): (limits: ResourceLimits) => string[] {
  if (host.platform === "win32") return () => [];
  const prlimit =
    host.platform === "linux" && findPrograms("prlimit", host).find((path) => /^\/(usr\/)?bin\//.test(path));
  if (prlimit) {
    const mostStack = hardStackLimit(host);
    return ({ cpuSeconds, memoryBytes, fileBytes, stackBytes, processes }) => [
      prlimit,
      ...["--core=0", `--fsize=${Math.ceil(fileBytes)}`],
      ...(memoryBytes ? [`--data=${Math.ceil(memoryBytes)}`] : []),
      ...(cpuSeconds ? [`--cpu=${Math.ceil(cpuSeconds)}:${Math.ceil(cpuSeconds) + 1}`] : []),
      ...(stackBytes ? [`--stack=${Math.min(Math.ceil(stackBytes), mostStack)}:`] : []),
      ...(processes ? [`--nproc=${processes}`] : []),
    ];
  }
  return ({ cpuSeconds, fileBytes, stackBytes }) => {
    // macOS allows 64 MB of stack at most.
    const stack = stackBytes
      ? `ulimit -S -s ${Math.ceil(stackBytes / 1024)} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"; `
      : "";
    const cpu = cpuSeconds ? `ulimit -S -t ${Math.ceil(cpuSeconds)}; ` : "";
    return ["/bin/sh", "-c", `ulimit -c 0; ulimit -f ${Math.ceil(fileBytes / 512)}; ${stack}${cpu}exec "$@"`, "sh"];
  };
}
