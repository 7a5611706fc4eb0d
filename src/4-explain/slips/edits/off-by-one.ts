import { argumentsOf, calls, comparisonsIn, indexOf, numbers, partsOf, strings, subscripts } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const valued = ["init_declarator", "variable_declarator", "assignment_expression", "assignment", "return_statement"];

/** A position, a limit or a result that needs one more or one less. */
export const offByOne: EditRule = {
  title: "Off by one",
  addsCode: true,
  advice: "Look at the counting on this line. Check its first value and its last against the failing input.",
  edits({ root }) {
    const values = [
      ...root.descendantsOfType(subscripts).flatMap((node) => indexOf(node) ?? []),
      ...root.descendantsOfType("slice").flatMap(partsOf),
      ...root.descendantsOfType(calls).flatMap(argumentsOf),
      ...comparisonsIn(root).flatMap(({ text, nextSibling }) => (/[=!]=/.test(text) && nextSibling) || []),
      ...root.descendantsOfType([...valued, "interpolation", "template_substitution"]).flatMap((node) =>
        /interp|templ/.test(node.type)
          ? partsOf(node).slice(0, 1)
          : partsOf(node)
              .slice(node.type === "return_statement" ? 0 : 1)
              .slice(-1),
      ),
    ];
    const mayBeNumber =
      /^(identifier|binary_|call|method_invocation|subscript|array_access|field_|member_|attribute|parenthesized)/;
    return values
      .filter(
        (node) =>
          mayBeNumber.test(node.type) && !numbers.includes(node.type) && node.descendantsOfType(strings).length === 0,
      )
      .flatMap((node) =>
        each(
          node,
          [`(${node.text}) + 1`, `(${node.text}) - 1`].map((text) =>
            /^\(\w+\)/.test(text) ? text.replace(/[()]/g, "") : text,
          ),
        ),
      );
  },
};
