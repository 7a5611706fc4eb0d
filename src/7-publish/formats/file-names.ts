import { publishedIdOf } from "../../6-class/teams.js";
import { hashOf } from "../../model/hash.js";
import type { Results } from "../../model/results.js";

/** Returns a function that gives each id a file name that is safe, and distinct even where letter case is not. */
export function fileNamer(): (id: string) => string {
  const taken = new Set<string>();
  return (id) => {
    const safe = id.replace(/^[.-]|[^\p{L}\d._@-]/gu, "_").slice(0, 60);
    const isFree = safe === id && !taken.has(id.toLowerCase()) && !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(id);
    const name = isFree ? id : `${safe.replace(".", "_")}-${hashOf([id]).slice(0, 8)}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

export function fileNamesOf({ submissions }: Results): Map<string, string> {
  const nameOf = fileNamer();
  return new Map(submissions.map((result) => [result.id, nameOf(publishedIdOf(result))]));
}
