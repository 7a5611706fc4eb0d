import { insertion } from "../../../languages/trials.js";
import {
  conditionsIn,
  functions,
  indentOf,
  namesIn,
  operations,
  operatorsIn,
  partsOf,
  statementsOf,
  subscripts,
} from "../../nodes.js";
import { around, type EditRule, pointingAt } from "./edit.js";

/** The empty list, and the division by a count of zero. */
export const guard: EditRule = {
  isOftenUntested: true,
  title: "The empty or zero case is missed",
  advice: "What happens here when there is nothing to work on, or when a count is zero?",
  addsCode: true,
  edits({ root, text, idioms }) {
    const isPython = idioms.hasFloorDivision;
    const divisions = operatorsIn(root, operations).flatMap(({ text: sign, parent }) => {
      const divisor = /^\/\/?$/.test(sign) ? partsOf(parent)[1] : undefined;
      if (!parent || !divisor || /^[\d.]+$/.test(divisor.text)) return [];
      return [
        isPython
          ? around(parent, "(", ` if ${divisor.text} else 0.0)`)
          : around(parent, `(${divisor.text} == 0 ? 0 : `, ")"),
      ];
    });
    const starts = root.descendantsOfType(functions).flatMap((node) => {
      const first = statementsOf(node).find((each) => !/^["']/.test(each.text));
      const parameters =
        idioms.conversions && first
          ? namesIn(node.childForFieldName("parameters")).filter((name) => /^\w+$/.test(name))
          : [];
      const isUsed = (name: string): boolean =>
        new RegExp(`\\b${name}\\[|\\bin (enumerate\\()?${name}\\b|\\b(of|len\\(|min\\(|max\\() ?${name}\\b`).test(
          node.text,
        );
      return parameters.filter(isUsed).flatMap((name) => {
        // The hint is on the first line that takes the list to have something in it.
        const blamed = node.descendantsOfType(subscripts).find((each) => each.text.startsWith(`${name}[`)) ?? first;
        const values = ["0", name, ...(isPython ? ["None", "False", "True"] : ["false", "true"])];
        const test = isPython ? `if len(${name}) == 0:` : `if (${name}.length === 0)`;
        return first && blamed
          ? values.map((value) => [
              pointingAt(blamed),
              insertion(first.startIndex, `${test} return ${value}${idioms.terminator}${indentOf(first, text)}`),
            ])
          : [];
      });
    });
    const tests = conditionsIn(root, ["if_statement", "elif_clause", "while_statement"]).flatMap((condition) => {
      const [, list, index] = /(\w+)\[(\w+(?: ?\+ ?1)?)\]/.exec(condition.text) ?? [];
      return isPython && list ? [around(condition, `${index} < len(${list}) and (`, ")")] : [];
    });
    return [...starts, ...divisions, ...tests];
  },
};
