import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { readIfThere } from "../files/read.js";

const usersPerProcess = 256;
const firstHighUser = 3_000_000_000;
/** The range that systemd keeps for users that exist only while they run. */
const firstDynamicUser = 61184;
const hasHighUsers =
  existsSync("/proc/self/uid_map") && readFileSync("/proc/self/uid_map", "utf8").includes("4294967295");

export function dynamicUser(slot: number): number {
  return firstDynamicUser + (process.pid % 16) * usersPerProcess + (slot % usersPerProcess);
}

export function userFor(slot: number): number {
  return hasHighUsers ? firstHighUser + process.pid * usersPerProcess + (slot % usersPerProcess) : dynamicUser(slot);
}

/** Whether no other process on this machine can have been given the same id. */
export function isOursAlone(user: number): boolean {
  return user >= firstHighUser;
}

/** Whether a user without an account can run this file, or enter this folder. */
export function isOpenToAll(path: string, permission = 0o001): boolean {
  return (statSync(path).mode & permission) !== 0 && (dirname(path) === path || isOpenToAll(dirname(path)));
}

/** setpriv's list for dropping every capability. Before 2.36.2, it refuses `-all` on a kernel newer than its own headers. */
function withoutCapabilities(): string {
  const last = Number(readIfThere("/proc/sys/kernel/cap_last_cap")?.toString());
  return last > 0 ? Array.from({ length: last + 1 }, (_, number) => `-cap_${number}`).join(",") : "-all";
}

/** Returns what goes before a command to have root run it as another user. */
export function userSwitcher(setpriv: string): (user: number) => string[] {
  const drop = `--inh-caps=${withoutCapabilities()}`;
  return (user) => [setpriv, `--reuid=${user}`, `--regid=${user}`, "--clear-groups", drop, "--no-new-privs"];
}
