import type { NamedCase } from "../model/case.js";
import type { Script } from "../model/transcript.js";
import { briefSeconds, quickLines, type Run, type Runnable, type RunOptions, type Way } from "./runnable.js";

/** Remembers a program's runs, so that running a case ahead of its turn, or confirming it, repeats no work. */
export class RunLog {
  private readonly runs = new WeakMap<object, Map<string, Run>>();

  constructor(readonly program: Runnable) {}

  /** The way that a run really takes. */
  private wayOf(way: Way, kase: NamedCase): Way {
    const isHurried = way === "quick" && kase.input.length > quickLines && this.program.ways.includes("piped");
    return isHurried || this.program.ways.includes(way) ? way : "typed";
  }

  /** The run is remembered by its `name` under `owner`: the case, or for a dialog whoever decides what is typed in it. */
  async run(kase: NamedCase, script: Script, options: RunOptions, owner: object, name: string): Promise<Run> {
    const way = this.wayOf(options.way, kase);
    const known = this.runs.get(owner) ?? new Map<string, Run>();
    this.runs.set(owner, known);
    const key = `${name} ${way}`;
    const full = known.get(key);
    // A brief run must end as it would have if the case had not been run ahead.
    if (full && !(options.brief && (full.seconds ?? 0) > briefSeconds)) return full;
    const ownKey = options.brief ? `${key} brief` : key;
    const run = known.get(ownKey) ?? (await this.program.run(script, { ...options, way }));
    known.set(ownKey, run);
    return run;
  }
}
