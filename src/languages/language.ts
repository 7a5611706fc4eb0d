import type { Limits } from "../model/limits.js";
import type { Project } from "../model/submission.js";
import type { Host } from "../run/host.js";
import type { Launch } from "../run/launch.js";
import type { Machine, Toolchain } from "../run/machine.js";
import type { Workspace } from "../run/workspace.js";

export interface BuildRequest {
  project: Project;
  workspace: Workspace;
  flags: string[];
  limits: Limits;
}

/** Builds submissions with one toolchain, and keeps what they can share for as long as the batch lasts. */
export interface Builder {
  build(request: BuildRequest): Promise<Launch>;
  close?(): Promise<void>;
}

export interface Language {
  /** The toolchains on this machine, the preferred first. Each is looked at only when asked for. */
  find(host: Host): AsyncIterable<Toolchain>;
  /** What to install, as the end of a sentence. */
  install: string;
  builder(toolchain: Toolchain, machine: Machine): Builder;
}

export function sourcesOf(project: Project): Record<string, string> {
  return Object.fromEntries(project.sources.map(({ path, text }) => [path, text]));
}

export function dataOf(project: Project): Record<string, Uint8Array> {
  return Object.fromEntries(project.data.map(({ path, bytes }) => [path, bytes]));
}

export function mentions(project: Project, pattern: RegExp): boolean {
  return project.sources.some(({ text }) => pattern.test(text));
}
