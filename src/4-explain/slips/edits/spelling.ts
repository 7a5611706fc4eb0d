import { nearNames } from "../../../languages/spelling.js";
import { groupBy } from "../../../model/group-by.js";
import { type EditRule, each } from "./edit.js";

/** Where nothing is declared, a misspelt name makes a new variable or reads as undefined, and no error says so. */
export const spelling: EditRule = {
  title: "A misspelt name",
  advice: "Compare each name on this line, letter by letter, with how it is written elsewhere. Capitals count.",
  isTelling: true,
  repeats: true,
  edits({ root, idioms, typos }) {
    if (!idioms.conversions) return [];
    const byName = groupBy(root.descendantsOfType(["identifier", "property_identifier"]), ({ text }) => text);
    const known = [...byName.keys(), ...typos.names];
    return [...byName]
      .filter(([name, nodes]) => name.length > 2 && nodes.length <= 2 && !typos.names.includes(name))
      .flatMap(([name, nodes]) => nodes.flatMap((node) => each(node, nearNames(name, known, 1))));
  },
};
