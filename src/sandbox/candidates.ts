import { mkdirSync } from "node:fs";
import { release } from "node:os";
import { join } from "node:path";
import type { SandboxKind } from "../model/results.js";
import { bubblewrapArguments } from "./bubblewrap.js";
import { findPrograms, type Host } from "./host.js";
import { landlockObstacle, landlockSteps, landlockVersions } from "./landlock.js";
import { namespaceSteps, unshareArguments } from "./namespaces.js";
import type { Scratch } from "./scratch.js";
import { callers } from "./system-calls.js";
import { dynamicUser, isOpenToAll, userFor, userSwitcher } from "./users.js";
import type { Access, View } from "./view.js";

export interface Sandbox {
  kind: SandboxKind;
  /** Why no better one is in force. */
  shortfall?: string;
  /** Programs run as a user of their own, which must own what they write to. */
  switchesUser: boolean;
  /** The system can count this program's processes apart from the instructor's. */
  countsProcesses: boolean;
  /** Programs have their own /tmp, and their own process ids, so that none outlives its run. */
  hasNamespaces: boolean;
  /** Whether a confined program could run this file. */
  canReach(path: string): boolean;
  /** Why a program with this source may fail here though it is right. */
  obstacleIn?(source: string): string | undefined;
  /** A user id without an account, so that programs running side by side cannot touch one another. */
  userFor(slot: number): number;
  /** What goes before a command to confine it. */
  prefix(access: Access, user: number): string[];
}

export const unconfined: Sandbox = {
  kind: "none",
  switchesUser: false,
  countsProcesses: false,
  hasNamespaces: false,
  canReach: () => true,
  userFor,
  prefix: () => [],
};

export interface Means {
  host: Host;
  scratch: Scratch;
  view: View;
}

/** The ways to get one kind of sandbox, the best first, or else why there is none to try. */
export type Candidates = (means: Means) => Sandbox[] | string;

const isRoot = process.getuid?.() === 0;
const asOwnUser = { ...unconfined, switchesUser: true, countsProcesses: true };
/** Where root may not mount, another user still might. A high id would overflow in bubblewrap's map of users. */
const asMountingUser = { ...asOwnUser, canReach: isOpenToAll, userFor: dynamicUser };
const inUserNamespace = ((): Sandbox => {
  // Before Linux 5.14, a process limit inside a user namespace counted the user's processes outside it too.
  const [major = 0, minor = 0] = release().split(".").map(Number);
  return { ...unconfined, countsProcesses: !isRoot && (major > 5 || (major === 5 && minor >= 14)) };
})();
const noCaller = "it needs the system's perl or python3, on x86-64 or arm64";

function switcherOf(host: Host): ((user: number) => string[]) | undefined {
  const [setpriv] = isRoot ? findPrograms("setpriv", host) : [];
  return setpriv === undefined ? undefined : userSwitcher(setpriv);
}

export const withBubblewrap: Candidates = ({ host, view }) => {
  const [bwrap] = findPrograms("bwrap", host);
  if (!bwrap) return "it is not installed";
  const kind = { kind: "bubblewrap", hasNamespaces: true } as const;
  const mounts = (access: Access): string[] => bubblewrapArguments(view(access), access.cwd);
  const unprivileged = (access: Access): string[] => [bwrap, "--unshare-user", ...mounts(access)];
  if (!isRoot) return [{ ...inUserNamespace, ...kind, prefix: unprivileged }];
  const become = switcherOf(host);
  if (!become) return "root also needs setpriv, from util-linux";
  const keep = ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"];
  return [
    // Mounting as root reaches a toolchain in root's home.
    { ...asOwnUser, ...kind, prefix: (access, user) => [bwrap, ...mounts(access), ...keep, ...become(user)] },
    { ...asMountingUser, ...kind, prefix: (access, user) => [...become(user), ...unprivileged(access)] },
  ];
};

export const withNamespaces: Candidates = ({ host, scratch, view }) => {
  const [unshare] = findPrograms("unshare", host);
  if (!unshare) return "unshare, from util-linux, is not installed";
  const root = join(scratch.root, "root");
  mkdirSync(root, { recursive: true });
  const kind = { kind: "namespaces", hasNamespaces: true } as const;
  const [steps, become] = [namespaceSteps(root), switcherOf(host)];
  const found = callers(host, scratch.tools).flatMap((caller): Sandbox[] => {
    const inside = (access: Access, user?: number): string[] => [
      ...unshareArguments,
      ...caller(steps(view(access), access.cwd, user)),
    ];
    const unprivileged = (access: Access): string[] => [unshare, "--user", "--map-root-user", ...inside(access)];
    const asRoot: Sandbox = { ...asOwnUser, ...kind, prefix: (access, user) => [unshare, ...inside(access, user)] };
    const asAnother: Sandbox | undefined = become && {
      ...asMountingUser,
      ...kind,
      prefix: (access, user) => [...become(user), ...unprivileged(access)],
    };
    return [isRoot ? asRoot : [], asAnother ?? [], { ...inUserNamespace, ...kind, prefix: unprivileged }].flat();
  });
  return found.length > 0 ? found : noCaller;
};

export const withLandlock: Candidates = ({ host, scratch, view }) => {
  const found = callers(host, scratch.tools).flatMap((caller) =>
    (isRoot ? [asOwnUser, unconfined] : [unconfined]).flatMap((base) =>
      landlockVersions.map(
        (version): Sandbox => ({
          ...base,
          kind: "landlock",
          obstacleIn: landlockObstacle,
          prefix: (access, user) =>
            caller(landlockSteps(version, view(access), { builds: access.builds, ...(base.switchesUser && { user }) })),
        }),
      ),
    ),
  );
  return found.length > 0 ? found : noCaller;
};

export const withUser: Candidates = ({ host }) => {
  const become = switcherOf(host);
  if (!become) return "it needs root, and setpriv from util-linux";
  return [{ ...asOwnUser, kind: "user", canReach: isOpenToAll, prefix: (_, user) => become(user) }];
};
