import { type EditRule, each } from "./edit.js";
import {
  argumentsOf,
  calleeOf,
  calls,
  comparisonsIn,
  conditionsIn,
  operations,
  operatorsIn,
  partsOf,
} from "./nodes.js";

const wider: Record<string, string[]> = { int: ["double", "long"], float: ["double"], char: ["int"], long: ["double"] };
const conversions = /^(int|float|str|round|floor|ceil|trunc|abs|parseInt)$/;

/** A whole number where a fraction is needed, or a text where a number is. */
export const conversion: EditRule = {
  advice: "Look at the types on this line. What kind of value is each one, and what does that do to the result?",
  isSure: true,
  edits({ root, idioms }) {
    const divisions = operatorsIn(root, operations).filter(({ text }) => text === "/");
    const inCalls = root.descendantsOfType(calls).flatMap((call) => {
      const [name, [first]] = [calleeOf(call)?.text ?? "", argumentsOf(call)];
      if (name === "input") return each(call, [`int(${call.text})`, `float(${call.text})`]);
      return conversions.test(name) && first ? each(call, [`(${first.text})`]) : [];
    });
    if (idioms.conversions) {
      const [whole, number] = idioms.conversions;
      const compared = comparisonsIn(root).flatMap(({ parent }) => partsOf(parent));
      const stored = root.descendantsOfType(calls).filter((call) => /^(append|push)$/.test(calleeOf(call)?.text ?? ""));
      const mayBeText = [...compared, ...stored.flatMap(argumentsOf)].filter(({ type }) =>
        /identifier|subscript/.test(type),
      );
      // A method that is named and not called.
      const uncalled = conditionsIn(root, ["if_statement", "elif_clause"]).filter(({ type }) => type === "attribute");
      return [
        ...inCalls,
        ...divisions.flatMap(({ parent }) => (parent ? each(parent, [`${whole}(${parent.text})`]) : [])),
        ...mayBeText.flatMap((node) => each(node, [`${number}(${node.text})`])),
        ...uncalled.flatMap((node) => each(node, [`${node.text}()`])),
      ];
    }
    const types = root
      .descendantsOfType(["primitive_type", "integral_type", "floating_point_type"])
      .filter(({ parent }) => /^(local_variable_)?declaration$/.test(parent?.type ?? ""));
    return [
      ...divisions.flatMap((sign) => each(sign, ["/ (double)"])),
      ...inCalls,
      ...types.flatMap((type) => each(type, wider[type.text])),
    ];
  },
};
