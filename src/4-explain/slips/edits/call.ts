import { argumentsOf, calleeOf, calls, strings } from "../../nodes.js";
import { type EditRule, each, replacing } from "./edit.js";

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
  ["pop", "shift"],
  ["push", "unshift"],
  ["front", "back"],
  ["min_element", "max_element"],
  ["keys", "values", "items"],
  ["isalpha", "isalnum", "isdigit"],
  ["isupper", "islower"],
  ["isUpperCase", "isLowerCase"],
  ["startswith", "endswith"],
  ["startsWith", "endsWith"],
  ["equals", "equalsIgnoreCase"],
  ["replace", "replaceAll"],
  ["slice", "splice"],
  ["strip", "split"],
  ["abs", "fabs"],
  ["len", "sum"],
  ["sorted", "list", "set"],
];

export const call: EditRule = {
  title: "A wrong call",
  advice:
    "Look at the call on this line. Is it the function that you need, and does it get its arguments in the right order?",
  repeats: true,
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
      const [, , last] = callee?.text === "range" ? [undefined, ...given] : [];
      const counted =
        callee?.text === "range" && given[0] && !last
          ? each(given[0], [`1, ${given[0].text} + 1`, `1, ${given[0].text}`])
          : [];
      return [
        ...counted,
        ...(callee ? each(callee, kin.filter((names) => names.includes(callee.text)).flat()) : []),
        ...swaps,
      ];
    }),
};
