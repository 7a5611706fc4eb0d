import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { isInside } from "../files/paths.js";

/** What a confined process may see. */
export interface Access {
  toolchain: string[];
  readable: string[];
  writable: string[];
  cwd: string;
  /** The home and temporary folder. */
  temp: string;
  /** An empty folder to stand in for /tmp and /dev/shm, which some libraries use whatever the environment says. */
  slashTmp?: string;
  /** It is a compiler, and runs none of the student's code. */
  builds?: boolean;
}

/** One part of the file system that a confined process sees. A later part lies over an earlier one. */
export type Mount =
  | { kind: "link" | "read" | "write"; path: string; source: string }
  | { kind: "hide" | "proc" | "devices"; path: string };

export type View = (access: Access) => Mount[];

/** What a mount of the kind `devices` shows, where bubblewrap does not make it. */
export const devices: string[] = ["null", "zero", "full", "random", "urandom"].map((name) => `/dev/${name}`);

const systemFolders = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];
const toolchainSettings = /^(alternatives|ld\.so\.(cache|conf|conf\.d)|java.*|python3.*|crypto-policies|ld-musl.*)$/;

/** Whether every sandbox shows this file. */
export function isInSystem(path: string): boolean {
  return systemFolders.some((folder) => isInside(path, folder));
}

/** The folders above an absolute path, the outermost first. */
export function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === "/" ? [] : [...parentsOf(parent), parent];
}

const read = (path: string): Mount => ({ kind: "read", path, source: path });
const write = (path: string, source = path): Mount => ({ kind: "write", path, source });
const hide = (path: string): Mount => ({ kind: "hide", path });

/** The entries of /tmp and /dev/shm in or under which something is mounted. */
export function coversInTmp({ toolchain, readable, writable, temp }: Access): string[] {
  const tops = [...toolchain, ...readable, ...writable, temp].flatMap(
    (path) => /^\/(tmp|dev\/shm)\/[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(tops)];
}

/** What every sandbox shows. `secrets` stay out of sight even where they lie inside /usr or a toolchain. */
export function viewWithout(secrets: string[]): View {
  const settings = readdirSync("/etc").flatMap((name) => (toolchainSettings.test(name) ? `/etc/${name}` : []));
  const system = [...systemFolders, ...settings].filter((path) => existsSync(path));
  const systemMounts = system.map(
    (path): Mount =>
      lstatSync(path).isSymbolicLink() ? { kind: "link", path, source: readlinkSync(path) } : read(path),
  );
  const within = (folders: string[]): string[] =>
    secrets.filter(
      (secret) => folders.some((folder) => secret !== folder && isInside(secret, folder)) && existsSync(secret),
    );
  const outermost = (paths: string[]): string[] =>
    [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && isInside(path, other)));

  return (access) => {
    const { toolchain, readable, writable, temp, slashTmp } = access;
    // With the way to each mount closed, whatever a run leaves in /tmp shows at its top.
    const ways = slashTmp ? coversInTmp(access).filter((path) => ![...toolchain, ...readable].includes(path)) : [];
    const covered = outermost(within(system));
    const isVisible = (path: string): boolean =>
      system.some((folder) => isInside(path, folder)) && !covered.some((secret) => isInside(path, secret));
    const extra = toolchain.filter((path) => !isVisible(path));
    return [
      ...systemMounts,
      { kind: "proc", path: "/proc" },
      { kind: "devices", path: "/dev" },
      // Our folders may lie in /dev/shm. Their mount points would be lost with `temp`, which is emptied between runs.
      write("/dev/shm", slashTmp ?? temp),
      ...(slashTmp ? [write("/tmp", slashTmp)] : []),
      ...[...ways, ...covered].map(hide),
      ...extra.map(read),
      ...outermost(within(extra)).map(hide),
      ...readable.map(read),
      ...[...writable, temp].map((path) => write(path)),
    ];
  };
}
