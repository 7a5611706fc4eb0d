import { operations, operatorsIn, partsOf, signsIn, strings } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const others: Record<string, string[]> = {
  "+": ["-", "*"],
  "-": ["+"],
  "*": ["+", "/"],
  "/": ["%", "*"],
  "//": ["%", "/"],
  "%": ["/", "//"],
  "**": ["*"],
  "^": ["**"],
};

export const arithmetic: EditRule = {
  title: "A wrong calculation",
  advice: "Look at the calculation on this line. Work it out by hand for the failing input, one step at a time.",
  repeats: true,
  edits: ({ root, idioms }) =>
    operatorsIn(root, operations).flatMap((sign) => {
      const whole = sign.parent;
      const [left, right] = partsOf(whole);
      if (!whole || !left || !right || !(sign.text in others)) return [];
      const swapped = /[-/%]/.test(sign.text) ? [`${right.text} ${sign.text} ${left.text}`] : [];
      // a + b / c for (a + b) / c, and a * b + c for a * (b + c).
      const [first, rest] = partsOf(right);
      const [start, last] = partsOf(left);
      const regrouped = [
        ...(operations.includes(right.type) && rest
          ? [`(${left.text} ${sign.text} ${first?.text}) ${right.child(1)?.text} ${rest.text}`]
          : []),
        ...(operations.includes(left.type) && last
          ? [`${start?.text} ${left.child(1)?.text} (${last.text} ${sign.text} ${right.text})`]
          : []),
      ];
      // Texts are only ever joined, though a sum among them may lack its brackets.
      const joinsText = whole.descendantsOfType(strings).length > 0 && sign.text !== "*";
      return joinsText
        ? each(whole, regrouped)
        : [...each(sign, signsIn(idioms, others[sign.text])), ...each(whole, [...swapped, ...regrouped, left.text])];
    }),
};
