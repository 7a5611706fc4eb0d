import { type EditRule, each, replacing } from "./edit.js";
import { argumentsOf, calleeOf, calls, strings } from "./nodes.js";

const kin = [
  ["min", "max"],
  ["floor", "ceil", "round"],
  ["int", "float", "round"],
  ["parseInt", "parseFloat"],
  ["nextInt", "nextDouble"],
  ["next", "nextLine"],
  ["upper", "lower"],
  ["toupper", "tolower"],
  ["toUpperCase", "toLowerCase"],
  ["print", "println"],
  ["indexOf", "lastIndexOf"],
  ["find", "rfind"],
  ["any", "all"],
  ["append", "extend"],
];

export const call: EditRule = {
  advice:
    "Look at the call on this line. Is it the function that you need, and does it get its arguments in the right order?",
  isSure: true,
  edits: ({ root }) =>
    root.descendantsOfType(calls).flatMap((node) => {
      const callee = calleeOf(node);
      // Reading the input in another order can make up for many a slip further down.
      const given = callee?.text === "scanf" ? [] : argumentsOf(node).filter(({ type }) => !strings.includes(type));
      const swaps = given.slice(1).flatMap((second, at) => {
        const first = given[at];
        return first && first.text !== second.text
          ? [[replacing(first, second.text), replacing(second, first.text)]]
          : [];
      });
      return [...(callee ? each(callee, kin.filter((names) => names.includes(callee.text)).flat()) : []), ...swaps];
    }),
};
