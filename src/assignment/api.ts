import { orientations } from "../compare/orientation.js";
import type { Grid } from "../model/answers.js";
import type { Assignment, Mistake, Variant } from "../model/assignment.js";

export { default as fc } from "fast-check";
export { Dialog } from "../dialog/dialog.js";
export { anything, matching, unanswered, unpredictable } from "../model/answers.js";
export { printedText } from "../model/transcript.js";
export { AnswerReader } from "../readers/answer-reader.js";
export { GridReader } from "../readers/grid-reader.js";
export { isMarkedAsDebug, newLines, plainLines, wordedLike } from "../readers/lines.js";

/** Gives an assignment its types. Export the result as the default of `assignment.ts`. */
export function defineAssignment<Steps extends object, Dialect = undefined>(
  assignment: Assignment<Steps, Dialect>,
): Assignment<Steps, Dialect> {
  return assignment;
}

/** The seven flips and turns of a printed grid, as mistakes. `variants` says where a turn is applied. */
export function orientationMistakes<Steps>(options: {
  item: string;
  cost?: number;
  variants(turn: (grid: Grid) => Grid): Variant<Steps>[];
}): Mistake<Steps>[] {
  const { item, cost, variants } = options;
  return orientations.map(({ id, title, message, apply }) => ({
    id,
    title,
    item,
    cost,
    message,
    family: "orientation",
    variants: variants(apply),
  }));
}
