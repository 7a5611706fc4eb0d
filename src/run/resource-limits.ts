import { findPrograms, type Host } from "./host.js";

/** Limits that the system enforces on each process. The watchdog adds those that span a tree. */
export interface ResourceLimits {
  cpuSeconds?: number;
  memoryBytes: number;
  fileBytes: number;
  processes?: number;
}

/** Returns what goes before a command to limit it: prlimit on Linux, the shell's ulimit on macOS, nothing on Windows. */
export function resourceLimiter(host: Host): (limits: ResourceLimits) => string[] {
  if (host.platform === "win32") return () => [];
  const prlimit =
    host.platform === "linux" && findPrograms("prlimit", host).find((path) => /^\/(usr\/)?bin\//.test(path));
  if (prlimit) {
    return ({ cpuSeconds, memoryBytes, fileBytes, processes }) => [
      prlimit,
      ...["--core=0", `--data=${Math.ceil(memoryBytes)}`, `--fsize=${Math.ceil(fileBytes)}`],
      ...(cpuSeconds ? [`--cpu=${Math.ceil(cpuSeconds)}:${Math.ceil(cpuSeconds) + 1}`] : []),
      ...(processes ? [`--nproc=${processes}`] : []),
    ];
  }
  return ({ cpuSeconds, fileBytes }) => {
    const cpu = cpuSeconds ? `ulimit -S -t ${Math.ceil(cpuSeconds)}; ` : "";
    return ["/bin/sh", "-c", `ulimit -c 0; ulimit -f ${Math.ceil(fileBytes / 512)}; ${cpu}exec "$@"`, "sh"];
  };
}
