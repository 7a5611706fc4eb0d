import { simpleStatements } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

export const deletedStatement: EditRule = {
  title: "A statement too many",
  advice: "Look at what this statement does for the failing input. Is that what should happen at this point?",
  edits: ({ root, idioms }) =>
    root.descendantsOfType(simpleStatements).flatMap((node) => each(node, [idioms.filler + idioms.terminator])),
};
