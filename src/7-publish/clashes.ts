import { hashOf } from "../model/hash.js";
import type { Results } from "../model/results.js";

/** What a run is about to write into an output folder. */
export interface Intent {
  command: "grade" | "check";
  assignment: string;
  /** The folder that the assignment has its id from, if it states none. */
  namedAfter?: string;
  rubricId: string;
  seed: number;
  items: { id: string; maxScore: number }[];
  /** It regrades one student, and keeps the others' results. */
  keepsOthers: boolean;
  /** The files whose lost decisions it goes on without. */
  givesUp?: string[];
}

/** The id of a rubric of which only the items are known. */
export function rubricIdOfItems(items: Intent["items"]): string {
  return hashOf(items.map(({ id, maxScore }) => `${id} ${maxScore}`));
}

/** Why a run may not write over these results, as the end of a sentence about their file. */
export function clashWith(earlier: Results, intent: Intent): string | undefined {
  if (earlier.assignment !== intent.assignment)
    return `holds the results of ${earlier.assignment}, and this is ${intent.assignment}; choose another --out`;
  if (intent.command === "check" && earlier.command === "grade")
    return "holds the results of a class, which check would replace; choose another --out, or use grade --only";
  if (!intent.keepsOthers) return undefined;
  if (earlier.seed !== intent.seed)
    return `was graded at seed ${earlier.seed}, and --only would mix it with seed ${intent.seed}`;
  return [intent.rubricId, rubricIdOfItems(intent.items)].includes(earlier.rubricId)
    ? undefined
    : "was graded by another rubric or other cases, and --only would mix the two; grade the whole class without --only";
}
