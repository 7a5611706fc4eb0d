import { comparisonsIn } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const twins: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };

export const boundary: EditRule = {
  title: "A wrong boundary",
  advice: "Look at the comparison on this line. What should happen right at its limit, and what does?",
  repeats: true,
  isOftenUntested: true,
  sameness: ([change]) => String(change?.text.length),
  edits: ({ root }) => comparisonsIn(root).flatMap((sign) => each(sign, [twins[sign.text] ?? sign.text])),
};
