// Finds the programs that the instructor's commands name, and what a sandbox must show of them.
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isInside } from "../../files/paths.js";
import { GraderFault } from "../../model/errors.js";
import type { Commands } from "../../model/language.js";
import { findPrograms, type Host } from "../../sandbox/host.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { ask, partsOf } from "../installation.js";

/** The toolchain of each command. They differ only in their `program`. */
export interface Tools {
  build: Toolchain;
  run: Toolchain;
}

/** Whether a command starts a file of the submission, or one that its build made. */
export function startsOwnFile([program = ""]: string[]): boolean {
  return program === "{main}" || (/[/\\]/.test(program) && !isAbsolute(program));
}

/** The version manager whose stand-in this is. rustup's lie beside it, and the others' in a folder such as ~/.rbenv/shims. */
function managerOf(path: string, host: Host): string | undefined {
  const folder = dirname(path);
  if (basename(folder) !== "shims") return [join(folder, "rustup"), join(folder, "rustup.exe")].find(host.isExecutable);
  const name = basename(dirname(folder)).replace(/^\./, "");
  return [...findPrograms(name, host), join(folder, "..", "bin", name)].find(host.isExecutable);
}

async function locate(name: string, language: string, host: Host): Promise<string> {
  const [found] = isAbsolute(name) ? [name].filter(host.isExecutable) : findPrograms(name, host);
  if (!found) throw new GraderFault(`The command ${name}, which ${language} needs, is not installed here.`);
  // A stand-in needs its manager's settings, which lie in the home directory. It is asked from there, since in a
  // student's checkout it would obey the student's choice of a toolchain.
  const manager = managerOf(found, host);
  const [answer = ""] =
    (manager && (await ask(host, manager, ["which", basename(name)], homedir()))?.split("\n")) || [];
  const path = isAbsolute(answer) && host.isExecutable(answer) ? answer : found;
  // Some programs act by the name that they are called by, so a link of another name is what runs.
  return basename(realpathSync(path)) === basename(path) ? realpathSync(path) : path;
}

/** What an installation needs besides its usual parts, by a file that tells its kind: Go's, a JDK's, and most others'. */
const furtherParts = { "pkg/tool": ["pkg", "src", "go.env", "VERSION"], release: ["conf"], lib: ["share"] };

function installationOf(program: string): string[] {
  const folder = dirname(program);
  const prefix = basename(folder) === "bin" ? dirname(folder) : folder;
  if (isInside(realpathSync(homedir()), prefix)) return [program];
  // Every application keeps its user's data in ~/.local/share.
  const kinds = basename(prefix) === ".local" ? [] : Object.entries(furtherParts);
  const further = kinds.flatMap(([sign, parts]) => (existsSync(join(prefix, sign)) ? parts : []));
  const parts = [...partsOf(prefix), ...further.map((part) => join(prefix, part)).filter(existsSync)];
  return prefix === folder ? [program, ...parts] : parts;
}

/** Rejects with what is missing. */
export async function toolsOf({ name, build, run }: Commands, host: Host): Promise<Tools> {
  const programOf = async (command?: string[]): Promise<string | undefined> =>
    command?.[0] && !startsOwnFile(command) ? locate(command[0], name, host) : undefined;
  const [builds, runs] = [await programOf(build), await programOf(run)];
  const programs = [builds ?? [], runs ?? []].flat();
  const paths = [...new Set(programs.flatMap((path) => [path, realpathSync(path)]).flatMap(installationOf))];
  // No flag makes every tool tell its version, but an update changes its file.
  const version = programs.map((path) => `${basename(path)} of ${statSync(path).mtime.toISOString()}`).join(", ");
  // A script that starts by its own #! line has no toolchain but the system's.
  const toolchain = (program = programs[0] ?? "/usr/bin/env"): Toolchain => ({ program, version, paths });
  return { build: toolchain(builds), run: toolchain(runs) };
}
