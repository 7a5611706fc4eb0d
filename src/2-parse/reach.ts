import { languageFor } from "../languages/index.js";
import type { Use } from "../languages/language.js";
import type { Source } from "../model/project.js";

/** The files that a program is seen to use. It guides choices and reports, and never keeps a file from the program. */
export interface Reach {
  /** The entry first. */
  sources: Source[];
  /** What each of them uses. */
  uses: Map<Source, Use[]>;
  /** Those that are loaded whenever the entry is. */
  eager: Set<Source>;
}

/** The sources that could be in one program with this one. */
export function familyOf(source: Source, folder: Source[]): Source[] {
  return folder.filter((other) => languageFor(other).family === languageFor(source).family);
}

/** `others` are used besides, though the entry does not ask for them. */
export function reachOf(entry: Source, folder: Source[], others: Source[] = []): Reach {
  const family = familyOf(entry, folder);
  const sources = [entry, ...others];
  const uses = new Map<Source, Use[]>();
  for (const source of sources) {
    const found = languageFor(source).uses(source, family, sources);
    uses.set(source, found);
    for (const use of found) if (!sources.includes(use.source)) sources.push(use.source);
  }
  const eager = new Set([entry, ...others]);
  for (const source of eager) for (const use of uses.get(source) ?? []) if (use.eager) eager.add(use.source);
  return { sources, uses, eager };
}
