import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { GraderFault } from "../model/errors.js";
import type { LanguageId, Written } from "../model/language.js";
import type { Machine } from "../sandbox/machine.js";
import { makeReadable } from "../sandbox/scratch.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import { languageFor, languages } from "./index.js";
import type { BareLanguage, Builder, BuildRequest } from "./language.js";
import type { Launch } from "./launch.js";

/** A file or folder that the instructor makes available to programs in one language. */
export interface Library {
  language: LanguageId;
  path: string;
  /** Its path within the assignment's folder, if it lies there. */
  inAssignment?: string;
}

/** Commands may bear the name of a shipped language, in which a checker is still run. */
const keyOf = ({ language, commands }: Written): string => JSON.stringify([language, commands]);

/** The toolchains and libraries of one batch, each made ready once. */
export class Toolbox {
  private readonly toolchains = new Map<string, Promise<Toolchain>>();
  private readonly builders = new Map<string, Builder>();
  private readonly preparing: Promise<unknown>[] = [];
  private readonly copies = new Map<string, Promise<string>>();

  constructor(
    readonly machine: Machine,
    private readonly libraries: Library[] = [],
  ) {}

  /** Rejects with what to install. */
  toolchain(written: Written): Promise<Toolchain> {
    const toolchain = this.toolchains.get(keyOf(written)) ?? this.find(languageFor(written));
    this.toolchains.set(keyOf(written), toolchain);
    return toolchain;
  }

  async build(request: Omit<BuildRequest, "libraries">): Promise<Launch> {
    const { entry } = request.project;
    const own = languageFor(entry);
    const builder = await this.builderFor(entry);
    const libraries = this.libraries
      .filter(({ language }) => languages[language].family === own.family)
      .map((library) => this.withinReach(library));
    return builder.build({ ...request, libraries: await Promise.all(libraries) });
  }

  /** Starts to get a language ready. Whatever goes wrong is met again, and reported, by its first build. */
  prepare(language: LanguageId): void {
    this.preparing.push(
      this.builderFor({ language })
        .then((builder) => builder.prepare?.())
        .catch(() => {}),
    );
  }

  /** Closes its machine too. */
  async close(): Promise<void> {
    try {
      await Promise.all(this.preparing);
      await Promise.all([...this.builders.values()].map((builder) => builder.close?.()));
    } finally {
      this.machine.close();
    }
  }

  private async builderFor(written: Written): Promise<Builder> {
    const toolchain = await this.toolchain(written);
    const builder = this.builders.get(keyOf(written)) ?? languageFor(written).builder(toolchain, this.machine);
    this.builders.set(keyOf(written), builder);
    return builder;
  }

  /** The assignment's folder is closed to programs, so a library in it is copied out. */
  private async withinReach({ path, inAssignment }: Library): Promise<string> {
    if (inAssignment === undefined) return path;
    const known = this.copies.get(path);
    if (known) return known;
    const folder = join(this.machine.scratch.root, `library-${this.copies.size}`);
    const copy = join(folder, basename(path));
    const copied = cp(path, copy, { recursive: true, dereference: true }).then(() => {
      makeReadable(folder);
      return copy;
    });
    this.copies.set(path, copied);
    return copied;
  }

  private async find({ find, name, install }: BareLanguage): Promise<Toolchain> {
    let why = "is not installed here";
    for await (const toolchain of find(this.machine.host)) {
      if (this.machine.sandbox.canReach(toolchain.program)) return toolchain;
      why = "is installed only where the unprivileged user that runs programs cannot read it";
    }
    throw new GraderFault(`${name} ${why}. Install ${install}.`);
  }
}
