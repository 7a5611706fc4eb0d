import { readFileSync, realpathSync } from "node:fs";
import { isInside } from "../files/paths.js";
import { isFolder } from "../files/read.js";
import { become, call, forkFromInit, keepCapabilities, prctl, struct, workingDirectory } from "./system-calls.js";
import { devices, type Mount, parentsOf } from "./view.js";

export const unshareArguments: string[] = ["--mount", "--net", "--pid", "--ipc", "--uts", "--fork"];

const flag = { readOnly: 1, noSuid: 2, noDevices: 4, noExec: 8, remount: 32, bind: 0x1000, recursive: 0x4000 };
const inert = flag.noSuid | flag.noDevices;
const deviceLinks = { fd: "", stdin: "/0", stdout: "/1", stderr: "/2" };
const regularFile = 0o100644;
const lazily = 2;

/** This machine's mount points, and whether each forbids running programs, which a user namespace may not undo. */
function mountPoints(): Map<string, boolean> {
  const unescaped = (path: string): string =>
    path.replace(/\\(\d{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));
  const rows = readFileSync("/proc/self/mountinfo", "utf8").trim().split("\n");
  return new Map(
    rows.map((row) => {
      const [path = "", options = ""] = row.split(" ").slice(4);
      return [unescaped(path), options.split(",").includes("noexec")];
    }),
  );
}

/** A program may talk to itself over the loopback of its own network, which starts switched off. */
function startLoopback(): string[] {
  const [internet, datagrams, setFlags, up] = [2, 2, 0x8914, 1];
  const request = Buffer.concat([Buffer.from("lo".padEnd(16, "\0")), struct(up, 0, 0, 0, 0, 0)]);
  return [call("socket", internet, datagrams), call("ioctl", { ago: 1 }, setFlags, request), call("close", { ago: 2 })];
}

/**
 * The steps that do bubblewrap's work inside new namespaces. They build a file system over the empty folder `root`,
 * move into it, and give up all privileges.
 */
export function namespaceSteps(root: string): (mounts: Mount[], cwd: string, user?: number) => string[] {
  const points = mountPoints();
  const folder = (path: string): string => call("mkdirat", workingDirectory, root + path, 0o755);
  const link = (path: string, source: string): string => call("symlinkat", source, workingDirectory, root + path);
  const fresh = (type: string, path: string, flags: number, options = ""): string[] => [
    folder(path),
    call("mount", type, root + path, type, flags, options),
  ];
  const restrict = (path: string, flags: number): string =>
    call("mount", 0, root + path, 0, flag.remount | flag.bind | flags);

  const bind = (source: string, path: string, flags: number): string[] => {
    const real = realpathSync(source);
    const inner = [...points.keys()].filter((point) => point !== real && isInside(point, real));
    const forbidsRunning = (place: string): boolean =>
      points.get([...parentsOf(place), place].findLast((each) => points.has(each)) ?? "/") ?? false;
    return [
      isFolder(real) ? folder(path) : call("mknodat", workingDirectory, root + path, regularFile),
      call("mount", real, root + path, 0, flag.bind | flag.recursive),
      ...[real, ...inner].map((place) =>
        restrict(path + place.slice(real.length), flags | (forbidsRunning(place) ? flag.noExec : 0)),
      ),
    ];
  };

  const stepsFor = (mount: Mount): string[] => {
    const { path } = mount;
    switch (mount.kind) {
      case "link":
        return [link(path, mount.source)];
      case "proc":
        return fresh("proc", path, inert | flag.noExec | flag.readOnly);
      case "devices":
        return [
          folder(path),
          ...devices.flatMap((device) => bind(device, device, flag.noSuid | flag.readOnly)),
          ...Object.entries(deviceLinks).map(([name, end]) => link(`/dev/${name}`, `/proc/self/fd${end}`)),
        ];
      case "hide":
        return isFolder(path)
          ? fresh("tmpfs", path, inert, "mode=755")
          : bind("/dev/null", path, inert | flag.readOnly);
      default:
        return bind(mount.source, path, inert | (mount.kind === "read" ? flag.readOnly : 0));
    }
  };

  return (mounts, cwd, user) => [
    call("umask", 0o022),
    ...fresh("tmpfs", "", inert, "mode=755"),
    ...mounts.flatMap((mount) => [...parentsOf(mount.path).map(folder), ...stepsFor(mount)]),
    // These are memory that no limit of ours would count.
    ...["", ...mounts.flatMap(({ kind, path }) => (kind === "hide" && isFolder(path) ? path : []))].map((path) =>
      restrict(path, inert | flag.readOnly),
    ),
    ...startLoopback(),
    // The old root ends up on top of the new one, and is taken off.
    ...[call("chdir", root), call("pivot_root", ".", "."), call("umount2", ".", lazily), call("chdir", cwd)],
    ...(user === undefined ? [] : become(user)),
    ...keepCapabilities(0),
    // So the program cannot take over the first process, whose end is the end of them all.
    call("prctl", prctl.dumpable, 0),
    forkFromInit,
  ];
}
