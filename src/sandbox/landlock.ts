import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "../files/paths.js";
import { isFolder } from "../files/read.js";
import { seccompFilter } from "./seccomp.js";
import { become, call, keepCapabilities, prctl, struct, workingDirectory } from "./system-calls.js";
import { devices, type Mount } from "./view.js";

/** Those of Linux 6.12, 6.2 and 5.19. Under the first version no file could be moved to another folder. */
export const landlockVersions: number[] = [6, 3, 2];

const right = { execute: 1, write: 2, read: 4, list: 8, makeDevices: 0x840, truncate: 0x4000 };
const fileRights = right.execute | right.write | right.read | right.truncate;
const toRead = right.execute | right.read | right.list;
const toWrite = ~right.makeDevices;
const scope = { abstractSockets: 1, signals: 2 };

/** Runtimes do without these where they are missing, and fail where they are there but closed. */
const publicFiles = [
  ...["/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/mime.types"],
  ...["cpuinfo", "meminfo", "stat", "uptime", "loadavg"].map((name) => `/proc/${name}`),
];

const [pathOnly, closeOnExec] = [0o10000000, 0o2000000];
/** A rule names its descriptors inside a struct, so they are moved to numbers that are known beforehand. */
const descriptor = { ruleset: 200, path: 201, ownProcess: 202 };

/** Landlock can only grant, so a folder that holds a secret is granted piece by piece. */
function around(path: string, secrets: string[]): string[] {
  if (secrets.includes(path)) return [];
  if (!secrets.some((secret) => isInside(secret, path))) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isSymbolicLink() ? [] : around(join(path, entry.name), secrets),
  );
}

function grantsFor(mounts: Mount[]): [path: string, rights: number][] {
  return mounts.flatMap((mount, at): [string, number][] => {
    if (mount.kind === "devices") return devices.map((path) => [path, fileRights]);
    if (mount.kind === "write") return [[mount.source, toWrite]];
    if (mount.kind !== "read") return [];
    const secrets = mounts.slice(at).flatMap(({ kind, path }) => (kind === "hide" ? path : []));
    return around(realpathSync(mount.source), secrets).map((path) => [path, toRead]);
  });
}

function movedTo(number: number, flags: number): string[] {
  return [call("dup3", { ago: 1 }, number, flags), call("close", { ago: 2 })];
}

/** The program may still pass closed folders on the way to its toolchain in root's home. Landlock says what it may open. */
function becomeKeepingReach(user: number): string[] {
  const [keepAcrossUsers, raise, overridePermissions] = [4, 2, 1];
  return [
    call("prctl", prctl.secureBits, keepAcrossUsers),
    ...become(user),
    ...keepCapabilities(1 << overridePermissions),
    call("prctl", prctl.ambient, raise, overridePermissions),
  ];
}

/** The steps that confine a process where it is, with no namespace. Landlock guards the files, and seccomp the rest. */
export function landlockSteps(
  version: number,
  mounts: Mount[],
  { builds = false, user }: { builds?: boolean; user?: number },
): string[] {
  const known = version >= 3 ? 2 * right.truncate - 1 : right.truncate - 1;
  const ruleset = struct(known, 0, 0, 0, version >= 6 ? scope.abstractSockets | scope.signals : 0, 0);
  const grant = (path: string, rights: number, number = descriptor.path, flags = closeOnExec): string[] => {
    const rule = struct(rights & known & (isFolder(path) ? known : fileRights), 0, number);
    const beneathPath = 1;
    return [
      ...[call("openat", workingDirectory, path, pathOnly), ...movedTo(number, flags)],
      call("landlock_add_rule", descriptor.ruleset, beneathPath, rule),
    ];
  };
  const filterMode = 2;
  return [
    ...[call("landlock_create_ruleset", ruleset, ruleset.length), ...movedTo(descriptor.ruleset, closeOnExec)],
    ...grantsFor(mounts).flatMap(([path, rights]) => grant(path, rights)),
    ...publicFiles.filter((path) => existsSync(path)).flatMap((path) => grant(path, right.read)),
    // The rest of /proc has other processes' command lines. This stays open, or the kernel could forget it and its rule.
    ...grant("/proc/self", toRead, descriptor.ownProcess, 0),
    ...(user === undefined ? keepCapabilities(0) : becomeKeepingReach(user)),
    call("landlock_restrict_self", descriptor.ruleset),
    // A linker must make its output executable, and a user of its own can change no other file's mode.
    call("prctl", prctl.seccomp, filterMode, {
      filter: seccompFilter({ mayChmod: builds || user !== undefined, guardsTruncation: version < 3 }),
    }),
  ];
}

/** Landlock cannot give a program a /tmp, or shared memory, of its own. */
const needsNamespaces =
  /(?<=["'`])\/(tmp|dev\/shm)(\/[^/"'`\n]*)?(?=["'`])|\b(multiprocessing|ProcessPoolExecutor)\b|\b(tmpfile|tmpnam|shm_open|sem_open|mq_open|shmget|semget|msgget|f?chmod|utime)(?=\s*\()/;

/** Why a program with this source may fail under Landlock though it is right. */
export function landlockObstacle(source: string): string | undefined {
  const [used] = needsNamespaces.exec(source) ?? [];
  return used && `it uses ${used}, which may not work in this machine's sandbox, Landlock. Install bubblewrap`;
}
