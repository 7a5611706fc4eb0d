import { assignments, characters, comparisonsIn, conditionsIn, operatorsIn, partsOf, strings } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const others: Record<string, string[]> = {
  "<": [">", ">=", "=="],
  "<=": [">=", ">", "=="],
  ">": ["<", "<=", "=="],
  ">=": ["<=", "<", "=="],
  "==": ["!=", ">=", "<="],
  "!=": ["==", "<", ">"],
  "===": ["!==", "==", ">=", "<="],
  "!==": ["===", "!=", "<", ">"],
};

export const comparison: EditRule = {
  title: "A wrong comparison",
  advice: "Look at the condition on this line. Say in words when it is true, and when you meant it to be.",
  repeats: true,
  edits({ root }) {
    const assigned = conditionsIn(root, ["if_statement", "while_statement"])
      .flatMap((condition) => operatorsIn(condition, assignments))
      .filter(({ text }) => text === "=");
    return [
      ...assigned.flatMap((sign) => each(sign, ["=="])),
      ...comparisonsIn(root).flatMap((sign) => {
        // Nobody means an order between texts where they ask whether two are equal, though that may pass.
        const isOfTexts =
          /^[=!]/.test(sign.text) &&
          partsOf(sign.parent).some(({ type }) => [...strings, ...characters].includes(type));
        return each(
          sign,
          others[sign.text]?.filter((other) => !isOfTexts || !/[<>]/.test(other)),
        );
      }),
    ];
  },
};
