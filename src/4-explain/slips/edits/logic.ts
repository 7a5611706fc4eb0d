import { conditionsIn, operations, operatorsIn, partsOf } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const twins: Record<string, string> = { "&&": "||", "||": "&&", and: "or", or: "and" };

export const logic: EditRule = {
  title: "A wrong condition",
  repeats: true,
  advice: "Look at the condition on this line. Say in words when it is true, and when you meant it to be.",
  edits({ root, idioms }) {
    const joints = operatorsIn(root, operations).filter(({ text }) => Object.hasOwn(twins, text));
    const chains = root
      .descendantsOfType(operations)
      .filter((node) => node.parent?.type !== node.type && (node.text.match(/&&|\|\|/g) ?? []).length > 1);
    return [
      ...joints.flatMap((joint) => each(joint, [twins[joint.text] ?? ""])),
      ...chains.flatMap((chain) => each(chain, [chain.text.replaceAll("||", "&&"), chain.text.replaceAll("&&", "||")])),
      ...conditionsIn(root, ["if_statement", "elif_clause", "while_statement"]).flatMap((condition) =>
        each(condition, [`${idioms.not}(${condition.text})`]),
      ),
      ...joints.flatMap(({ parent }) =>
        parent
          ? each(
              parent,
              partsOf(parent).map(({ text }) => text),
            )
          : [],
      ),
    ];
  },
};
