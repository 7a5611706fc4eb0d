import type { Results } from "../model/results.js";

/** What a run is about to write into an output folder. */
export interface Intent {
  command: "grade" | "check";
  assignment: string;
  /** The folder that the assignment has its id from, if it states none. */
  namedAfter?: string;
  rubricId: string;
  seed: number;
  students: string[];
  items: { id: string; maxScore: number }[];
  /** It regrades one student, and keeps the others' results. */
  keepsOthers: boolean;
}

/** Results from release 0.1.0 do not say which command wrote them. They are a class's if they hold anyone else. */
function isOfAClass({ command, submissions }: Results, { students }: Intent): boolean {
  return command ? command === "grade" : submissions.some(({ id }) => !students.includes(id));
}

/** Results from release 0.1.0 have no rubric id, so their items must do. */
function hasSameRubric({ rubricId, submissions }: Results, intent: Intent): boolean {
  if (rubricId !== undefined) return rubricId === intent.rubricId;
  const outline = (items: Intent["items"]): string => items.map(({ id, maxScore }) => `${id} ${maxScore}`).join();
  const stored = submissions.map((each) => (each.automatic ?? each).items).find((items) => items.length > 0);
  return !stored || outline(stored) === outline(intent.items);
}

/** Why a run may not write over these results, as the end of a sentence about their file. */
export function clashWith(earlier: Results, intent: Intent): string | undefined {
  if (earlier.assignment !== intent.assignment)
    return `holds the results of ${earlier.assignment}, and this is ${intent.assignment}; choose another --out`;
  if (intent.command === "check" && isOfAClass(earlier, intent))
    return "holds the results of a class, which check would replace; choose another --out, or use grade --only";
  if (!intent.keepsOthers) return undefined;
  if (earlier.seed !== intent.seed)
    return `was graded at seed ${earlier.seed}, and --only would mix it with seed ${intent.seed}`;
  return hasSameRubric(earlier, intent)
    ? undefined
    : "was graded by another rubric or other cases, and --only would mix the two; grade the whole class without --only";
}
