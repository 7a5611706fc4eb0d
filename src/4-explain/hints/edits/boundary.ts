import { groupBy } from "../../../model/group-by.js";
import { type EditRule, each, replacing } from "./edit.js";
import { comparisonsIn } from "./nodes.js";

const twins: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const advice = "Look at the comparison on this line. What should happen right at its limit, and what does?";

export const boundary: EditRule = {
  advice,
  isSure: true,
  edits: ({ root }) => comparisonsIn(root).flatMap((sign) => each(sign, [twins[sign.text] ?? sign.text])),
};

/** Whoever gets one limit wrong often gets them all wrong. */
export const boundaries: EditRule = {
  advice,
  isEverywhere: true,
  edits({ root }) {
    const signs = comparisonsIn(root).filter(({ text }) => text in twins);
    const groups = [
      ...groupBy(signs, ({ text }) => text).values(),
      ...groupBy(signs, ({ text }) => text.length).values(),
    ];
    return groups
      .filter(({ length }) => length > 1)
      .map((alike) => alike.map((sign) => replacing(sign, twins[sign.text] ?? "")));
  },
};
