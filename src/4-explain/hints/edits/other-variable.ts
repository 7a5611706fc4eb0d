import type { Node } from "web-tree-sitter";
import { type EditRule, each } from "./edit.js";
import { calls, comparisonSigns, enclosing, indexOf, numbers, operations, partsOf, subscripts } from "./nodes.js";

const advice =
  "Look at the variables on this line. Say what each one holds here, and whether it is the one that you mean.";

export const otherVariable: EditRule = {
  advice,
  edits({ variables }) {
    // Most such slips are in conditions, and a long program's budget does not reach all of its variables.
    const rank = ({ parent }: Node): number => Number(!comparisonSigns.includes(parent?.child(1)?.text ?? ""));
    // Reading into another variable can make up for many a slip further down.
    const uses = variables.uses.filter((use) => !enclosing(use, calls)?.text.startsWith("scanf"));
    return uses.toSorted((a, b) => rank(a) - rank(b)).flatMap((use) => each(use, variables.insteadOf(use)));
  },
};

/** `a[i - 1]` for `a[best]`. */
export const otherIndex: EditRule = {
  advice: "Look at the positions that this line uses. Which element is each one, and which should it be?",
  edits: ({ root, variables }) =>
    root.descendantsOfType(subscripts).flatMap((node) => {
      const index = indexOf(node);
      const isPlain = index && !operations.includes(index.type) && !numbers.includes(index.type);
      const isSize = partsOf(node).length < 2;
      return !index || isPlain || isSize ? [] : each(index, variables.insteadOf(index));
    }),
};

/** `best = 0` for `best = first`. */
export const variableForConstant: EditRule = {
  advice: "Look at the fixed value on this line. Is one value right for every input?",
  edits: ({ root, variables }) =>
    root
      .descendantsOfType(numbers)
      .filter(({ parent }) => !/return|array_declarator|argument_list/.test(parent?.type ?? ""))
      .flatMap((node) => each(node, variables.insteadOf(node))),
};
