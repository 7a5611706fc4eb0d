import { readdirSync, readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/write.js";
import type { Assessment } from "../model/assessment.js";
import type { SimilarPair } from "../model/similarity.js";

/** The assessments and similar pairs that an output folder remembers, each in a file named for all that went into it. */
export class Cache {
  private readonly used = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Anything unreadable counts as absent, and is simply run again. */
  get(key: string): Assessment | undefined {
    const assessment = this.read<Assessment>(key);
    return assessment?.status === "graded" || assessment?.status === "build-failed" ? assessment : undefined;
  }

  /** Keeps only what a rerun could not improve on. */
  put(key: string, assessment: Assessment): void {
    if (assessment.status === "not-graded" || (assessment.status === "graded" && assessment.evaluation.partial)) return;
    this.write(key, assessment);
  }

  getPairs(key: string): SimilarPair[] | undefined {
    return this.read<{ pairs: SimilarPair[] }>(key)?.pairs;
  }

  putPairs(key: string, pairs: SimilarPair[]): void {
    this.write(key, { pairs });
  }

  /** Of these, only the last one of each name is kept. */
  getLast<T>(name: string, key: string): T | undefined {
    const last = this.read<{ key: string; value: T }>(name);
    return last?.key === key ? last.value : undefined;
  }

  putLast(name: string, key: string, value: object): void {
    this.write(name, { key, value });
  }

  /** After a whole class, forgets what no submission needed, and what an interrupted run left half written. */
  prune(): void {
    for (const name of readdirSync(this.folder))
      if (/\.(json|partial)$/.test(name) && !this.used.has(name)) unlinkSync(join(this.folder, name));
  }

  private read<T>(key: string): T | undefined {
    try {
      const value: T = JSON.parse(readFileSync(join(this.folder, `${key}.json`), "utf8"));
      this.used.add(`${key}.json`);
      return value;
    } catch {
      return undefined;
    }
  }

  private write(key: string, value: object): void {
    writeAtomically(join(this.folder, `${key}.json`), JSON.stringify(value));
    this.used.add(`${key}.json`);
  }
}
