import type { Node } from "web-tree-sitter";
import { calls, comparisonSigns, enclosing, indexOf, numbers, operations, partsOf, subscripts } from "../../nodes.js";
import { type EditRule, each, replacing } from "./edit.js";

const advice =
  "Look at the variables on this line. Say what each one holds here, and whether it is the one that you mean.";

export const otherVariable: EditRule = {
  title: "A wrong variable",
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
  title: "A wrong position",
  advice: "Look at the positions that this line uses. Which element is each one, and which should it be?",
  edits: ({ root, variables }) =>
    root.descendantsOfType(subscripts).flatMap((node) => {
      const index = indexOf(node);
      const isPlain = index && !operations.includes(index.type) && !numbers.includes(index.type);
      const isSize = partsOf(node).length < 2;
      const [inner] = partsOf(node);
      const first = inner && subscripts.includes(inner.type) ? indexOf(inner) : undefined;
      const swapped =
        index && first && first.text !== index.text
          ? [[replacing(first, index.text), replacing(index, first.text)]]
          : [];
      const [plain] = index && !isPlain && !isSize ? [index] : [];
      // A position for the element that is at it, and the other way round.
      return [
        ...swapped,
        ...(plain ? each(plain, variables.insteadOf(plain)) : []),
        ...(index?.type === "identifier" ? each(node, [index.text]) : []),
      ];
    }),
};

/** `best = 0` for `best = first`. */
export const variableForConstant: EditRule = {
  title: "A fixed value for a variable",
  advice: "Look at the fixed value on this line. Is one value right for every input?",
  edits: ({ root, variables }) =>
    root
      .descendantsOfType(numbers)
      .filter(({ parent }) => !/return|array_declarator|argument_list/.test(parent?.type ?? ""))
      .flatMap((node) => each(node, variables.insteadOf(node))),
};
