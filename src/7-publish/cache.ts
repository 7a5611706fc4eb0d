import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/write.js";
import type { Assessment } from "../model/assessment.js";

/** The assessments that an output folder remembers between runs, each in a file named for all that went into it. */
export class Cache {
  private readonly used = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Anything unreadable counts as absent, and is simply run again. */
  get(key: string): Assessment | undefined {
    try {
      const assessment: Assessment = JSON.parse(readFileSync(join(this.folder, `${key}.json`), "utf8"));
      this.used.add(`${key}.json`);
      return assessment.status === "graded" || assessment.status === "build-failed" ? assessment : undefined;
    } catch {
      return undefined;
    }
  }

  /** Keeps only what a rerun could not improve on. */
  put(key: string, assessment: Assessment): void {
    if (assessment.status === "not-graded" || (assessment.status === "graded" && assessment.evaluation.partial)) return;
    writeAtomically(join(this.folder, `${key}.json`), JSON.stringify(assessment));
    this.used.add(`${key}.json`);
  }

  /** After a whole class, forgets what no submission needed, and what an interrupted run left half written. */
  prune(): void {
    for (const name of readdirSync(this.folder))
      if (/\.(json|partial)$/.test(name) && !this.used.has(name)) rmSync(join(this.folder, name));
  }
}
