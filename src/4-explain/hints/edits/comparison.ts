import { type EditRule, each } from "./edit.js";
import { assignments, comparisonsIn, conditionsIn, operatorsIn } from "./nodes.js";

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
  advice: "Look at the condition on this line. Say in words when it is true, and when you meant it to be.",
  isSure: true,
  edits({ root, idioms }) {
    const assigned = conditionsIn(root, ["if_statement", "while_statement"])
      .flatMap((condition) => operatorsIn(condition, assignments))
      .filter(({ text }) => text === "=");
    const ofObjects = comparisonsIn(root).flatMap(({ parent, text, previousSibling: left, nextSibling: right }) =>
      idioms.equals &&
      parent &&
      /^[=!]=$/.test(text) &&
      /string_literal|identifier|method_invocation/.test(right?.type ?? "") &&
      !/^\d/.test(left?.text ?? "") &&
      root.text.includes("String ")
        ? each(parent, [`${text === "!=" ? "!" : ""}(${left?.text}).${idioms.equals}(${right?.text})`])
        : [],
    );
    return [
      ...assigned.flatMap((sign) => each(sign, ["=="])),
      ...comparisonsIn(root).flatMap((sign) => each(sign, others[sign.text])),
      ...ofObjects,
    ];
  },
};
