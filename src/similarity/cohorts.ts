import { setImmediate } from "node:timers/promises";
import { shipped } from "../languages/index.js";
import { groupBy } from "../model/group-by.js";
import type { SourceFile } from "../model/submission.js";
import type { Prints } from "./prints.js";
import { readPrints } from "./read-prints.js";

/** One submission's program. Without a language it has none, and is like no other. */
export interface Work {
  id: string;
  language?: string;
  sources: SourceFile[];
}

export interface StarterFile extends SourceFile {
  language: string;
}

/** The submissions that can be compared with each other. What is common is judged among them alone. */
export interface Cohort {
  members: { id: string; files: Prints[] }[];
  starter: Prints[];
}

/** Languages in which one text can be handed in have one family. */
export function familyOf(language: string): string {
  return shipped({ language })?.family ?? language;
}

/** Sorts a class by language, and fingerprints it. Empty work is left out, or it would make the common look rare. */
export async function cohortsOf(works: Work[], starterFiles: StarterFile[]): Promise<Cohort[]> {
  const cohorts: Cohort[] = [];
  for (const [family, group] of groupBy(works, ({ language }) => language && familyOf(language))) {
    if (!family || group.length < 2) continue;
    const cohort: Cohort = { members: [], starter: [] };
    for (const { id, language = family, sources } of group) {
      const files = await readPrints(sources, language);
      if (files.some(({ lines }) => lines.length > 0)) cohort.members.push({ id, files });
      // Lets Ctrl-C be heard, and the lock on the output folder be renewed.
      await setImmediate();
    }
    for (const file of starterFiles.filter(({ language }) => familyOf(language) === family))
      cohort.starter.push(...(await readPrints([file], file.language)));
    cohorts.push(cohort);
  }
  return cohorts;
}
