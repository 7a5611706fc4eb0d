import { assignments, operatorsIn, signsIn } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const others: Record<string, string[]> = {
  "=": ["+="],
  "+=": ["=", "-=", "*="],
  "-=": ["=", "+="],
  "*=": ["=", "+="],
  "/=": ["%=", "*=", "//="],
  "%=": ["/="],
  "++": ["--"],
  "--": ["++"],
};

export const assignment: EditRule = {
  title: "A wrong kind of assignment",
  advice: "Look at how this line changes its variable. What does that hold before, and what should it hold afterwards?",
  repeats: true,
  edits: ({ root, idioms }) =>
    operatorsIn(root, [...assignments, "update_expression"]).flatMap((sign) =>
      // A named constant is a state to be in, and no amount.
      /^[A-Z_]{2,}$/.test(sign.nextSibling?.text ?? "") && sign.text === "="
        ? []
        : each(sign, signsIn(idioms, others[sign.text])),
    ),
};
