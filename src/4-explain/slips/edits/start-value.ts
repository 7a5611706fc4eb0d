import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { argumentsOf, blocks, calleeOf, calls, comparisonsIn, indentOf, partsOf } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const settings = ["init_declarator", "variable_declarator", "assignment_expression", "assignment"];
const far = 1_000_000_000;

/** A minimum that starts at 0, or a sum that is not set back to 0 for each row. */
export const startValue: EditRule = {
  title: "A wrong first value",
  advice:
    "Look at the value that a variable starts with on this line. Does it suit every input, and every round of your loops?",
  edits({ root, text, idioms }) {
    const loops = root.descendantsOfType(loopTypes).flatMap((loop) => loop.childForFieldName("body") ?? []);
    const extremes = root.descendantsOfType(calls).filter((call) => /^f?(min|max)$/.test(calleeOf(call)?.text ?? ""));
    const compared = [
      ...comparisonsIn(root).flatMap(({ parent }) => partsOf(parent)),
      ...extremes.flatMap(argumentsOf),
    ].map(({ text }) => text);
    return root.descendantsOfType(settings).flatMap((node): Repair[][] => {
      const [name, value] = [partsOf(node)[0], partsOf(node).at(-1)];
      if (name?.type !== "identifier" || !value || !/^(0(\.0*)?|1|""|[Ff]alse|[Tt]rue)$/.test(value.text)) return [];
      const resets = loops.flatMap((body) => {
        const [first] = blocks.includes(body.type) ? partsOf(body) : [];
        const isUsedThere = body.descendantsOfType("identifier").some((other) => other.text === name.text);
        if (
          !first ||
          !isUsedThere ||
          body.startIndex < node.endIndex ||
          loopTypes.includes(node.parent?.parent?.type ?? "")
        )
          return [];
        const reset = `${name.text} = ${value.text}${idioms.terminator}${indentOf(first, text)}`;
        return [[insertion(node.startIndex, ""), insertion(first.startIndex, reset)]];
      });
      // A far value in a sum can make up for a minimum that starts wrongly elsewhere.
      const isCompared = compared.some((text) => text === name.text);
      const empty = value.text === "0" ? ['""'] : value.text === '""' ? ["0"] : [];
      return [
        ...resets,
        ...each(value, [
          ...(isCompared && value.text.startsWith("0") ? [`${far}`, `${-far}`] : []),
          ...(idioms.conversions ? empty : []),
        ]),
      ];
    });
  },
};

/** In C and C++ such a variable starts as 0 here, which suits most of them by luck. */
export const unsetVariable: EditRule = {
  title: "A variable with no first value",
  advice: "Look at the variables that this line declares. Does each get a value before it is used, whatever the input?",
  edits: ({ root }) =>
    root
      .descendantsOfType("declaration")
      .flatMap(partsOf)
      .filter(({ type }) => type === "identifier")
      .flatMap((name) => each(name, [`${name.text} = 1`])),
};
