import { GraderFault } from "../model/errors.js";
import { type LanguageId, languageNames } from "../model/language.js";
import type { Launch } from "../run/launch.js";
import type { Machine, Toolchain } from "../run/machine.js";
import { java } from "./java.js";
import type { Builder, BuildRequest, Language } from "./language.js";
import { c, cpp } from "./native.js";
import { node } from "./node.js";
import { python } from "./python.js";

const languages: Record<LanguageId, Language> = { python, java, c, cpp, javascript: node, typescript: node };

/** The toolchains of one batch, each found once. */
export class Toolbox {
  private readonly toolchains = new Map<LanguageId, Promise<Toolchain>>();
  private readonly builders = new Map<LanguageId, Builder>();

  constructor(private readonly machine: Machine) {}

  /** Rejects with what to install. */
  toolchain(id: LanguageId): Promise<Toolchain> {
    const toolchain = this.toolchains.get(id) ?? this.find(id);
    this.toolchains.set(id, toolchain);
    return toolchain;
  }

  async build(request: BuildRequest): Promise<Launch> {
    const id = request.project.language;
    const toolchain = await this.toolchain(id);
    const builder = this.builders.get(id) ?? languages[id].builder(toolchain, this.machine);
    this.builders.set(id, builder);
    return builder.build(request);
  }

  async close(): Promise<void> {
    await Promise.all([...this.builders.values()].map((builder) => builder.close?.()));
  }

  private async find(id: LanguageId): Promise<Toolchain> {
    let why = "is not installed here";
    for await (const toolchain of languages[id].find(this.machine.host)) {
      if (this.machine.sandbox.canReach(toolchain.program)) return toolchain;
      why = "is installed only where the unprivileged user that runs programs cannot read it";
    }
    throw new GraderFault(`${languageNames[id]} ${why}. Install ${languages[id].install}.`);
  }
}
