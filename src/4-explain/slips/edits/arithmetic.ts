import type { Node } from "web-tree-sitter";
import { insertion } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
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

const maxOperands = 6;

const isSum = (node?: Node | null): boolean =>
  operations.includes(node?.type ?? "") && Object.hasOwn(others, node?.child(1)?.text ?? "");
const operandsOf = (node: Node): Node[] => (isSum(node) ? partsOf(node).flatMap(operandsOf) : [node]);

/** Brackets round each run of operands that the language does not already work out first, as in (a + b) / c. */
function regroupings(whole: Node): Repair[][] {
  const operands = isSum(whole.parent) ? [] : operandsOf(whole);
  if (operands.length > maxOperands) return [];
  const groups = whole.descendantsOfType(operations);
  return operands.flatMap(({ startIndex }, at) =>
    operands
      .slice(at + 1)
      .filter(({ endIndex }) => !groups.some((group) => group.startIndex === startIndex && group.endIndex === endIndex))
      .map(({ endIndex }) => [insertion(startIndex, "("), insertion(endIndex, ")")]),
  );
}

export const arithmetic: EditRule = {
  title: "A wrong calculation",
  advice: "Look at the calculation on this line. Work it out by hand for the failing input, one step at a time.",
  repeats: true,
  edits: ({ root, idioms }) =>
    operatorsIn(root, operations).flatMap((sign) => {
      const whole = sign.parent;
      const [left, right] = partsOf(whole);
      if (!whole || !isSum(whole) || !left || !right) return [];
      // Texts are only ever joined, though a sum among them may lack its brackets.
      if (whole.descendantsOfType(strings).length > 0 && sign.text !== "*") return regroupings(whole);
      const swapped = /[-/%]/.test(sign.text) ? [`${right.text} ${sign.text} ${left.text}`] : [];
      return [
        ...each(sign, signsIn(idioms, others[sign.text])),
        ...regroupings(whole),
        ...each(whole, [...swapped, left.text]),
      ];
    }),
};
