import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { megabyte } from "../../model/limits.js";
import { allSources } from "../../model/project.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Machine } from "../../sandbox/machine.js";
import { makeReadable } from "../../sandbox/scratch.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Compilation, Standard } from "./compile.js";
import { isUnit } from "./outline.js";

/** Making one takes as long as two builds save, so it waits until a list of includes looks common. */
const sightingsNeeded = 3;
/** One takes up to 100 MB. */
const mostHeaders = 6;
const leastFreeBytes = 2000 * megabyte;

/**
 * Precompiled headers for the C++ programs of one batch. A program gets one only for exactly the includes that it starts
 * with, in their order and with its flags, so it sees no name that it did not ask for.
 */
export class PrecompiledHeaders {
  private readonly sightings = new Map<string, number>();
  private readonly made = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly toolchain: Toolchain,
    private readonly machine: Machine,
  ) {}

  /**
   * The flags that use one, if there is one for this build. One for a test framework's header is put on the include path
   * under that header's name, where GCC takes it only for a file that includes nothing before it.
   */
  async flagsFor(job: Compilation, standard: Standard, framework?: string): Promise<string[] | undefined> {
    const { project, purpose } = job.request;
    const prelude = framework ? [`<${framework}>`] : (project.entry.outline.prelude ?? []);
    // The student's folders are searched after the system's, and so play no part in these headers.
    const flags = [...job.flags, ...standard.flags, ...job.request.flags].filter(
      (flag) => !/^-(iquote|idirafter)/.test(flag),
    );
    const isGcc = this.machine.host.platform === "linux" && !this.toolchain.version.includes("clang");
    const isOneUnit = allSources(project).every(
      (source) => source === project.entry || source.imported || !isUnit(source.path),
    );
    if (!isGcc || !(isOneUnit || framework) || prelude.length === 0 || flags.some((flag) => /^-i/i.test(flag)))
      return undefined;

    const key = JSON.stringify([prelude, flags]);
    const sightings = (this.sightings.get(key) ?? 0) + (purpose ? 0 : 1);
    this.sightings.set(key, sightings);
    const isWorthIt = sightings >= sightingsNeeded && !this.made.has(key) && this.made.size < mostHeaders;
    if (isWorthIt && this.machine.scratch.freeBytes() > leastFreeBytes) {
      const made = this.make(`${this.made.size}/${framework ?? "prelude.h"}`, prelude, flags, !framework).catch(
        () => undefined,
      );
      this.made.set(key, made);
    }
    const path = await this.made.get(key);
    return path === undefined ? undefined : framework ? [`-I${path.slice(0, -framework.length)}`] : ["-include", path];
  }

  /** No student's file is there as it is made, and none can change it afterwards. */
  private async make(name: string, prelude: string[], flags: string[], hasText: boolean): Promise<string | undefined> {
    const { toolchain, machine } = this;
    const text = prelude.map((header) => `#include ${header}\n`).join("");
    const workspace = machine.newWorkspace();
    try {
      const folder = workspace.folder("prelude");
      workspace.fill(folder, new Map([["prelude.h", text]]));
      // Programs are linked with -pthread, which defines a macro, and GCC passes over a header that was made without.
      const command = [
        toolchain.program,
        ...flags,
        "-pthread",
        "-c",
        "-x",
        "c++-header",
        "prelude.h",
        "-o",
        "prelude.gch",
      ];
      if ((await runBuildStep(workspace, command, { toolchain, folder })).failed) return undefined;
      const shared = join(machine.scratch.tools, "precompiled");
      mkdirSync(dirname(join(shared, name)), { recursive: true });
      if (hasText) writeFileSync(join(shared, name), text);
      copyFileSync(join(folder, "prelude.gch"), join(shared, `${name}.gch`));
      makeReadable(shared);
      return join(shared, name);
    } finally {
      await workspace.close();
    }
  }
}
