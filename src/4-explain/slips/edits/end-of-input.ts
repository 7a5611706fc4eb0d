import type { Node } from "web-tree-sitter";
import { characters, comparisonsIn, partsOf } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const conditionOf = (node: Node): Node => (node.parent?.type === node.type ? conditionOf(node.parent) : node);

/** A C loop that reads up to some character, and not also up to EOF. */
export const endOfInput: EditRule = {
  title: "A wrong test for where to stop",
  advice:
    "Look at the test on this line. What can come next: a space, a line break, the end of the input? What should happen for each?",
  repeats: true,
  isOftenUntested: true,
  edits({ root, idioms: { endOfInput: eof } }) {
    if (!eof) return [];
    return comparisonsIn(root).flatMap(({ parent, text: sign }) => {
      const [value, end] = partsOf(parent);
      if (!parent || !value || !end || !/^[=!]=$/.test(sign) || !(characters.includes(end.type) || end.text === eof))
        return [];
      const name = /^\(\s*([^=]+?)\s*=[^=]/.exec(value.text)?.[1] ?? value.text;
      const ends = [eof, "'\\n'", "'\\0'", "' '"].filter(
        (other) => other !== end.text && !conditionOf(parent).text.includes(`${name} ${sign} ${other}`),
      );
      const joint = sign === "==" ? "||" : "&&";
      return [
        ...each(
          parent,
          ends.map((other) => `(${parent.text} ${joint} ${name} ${sign} ${other})`),
        ),
        // Nobody means a character and writes the end of the input, though the other way round is common.
        ...each(
          end,
          ends.filter((other) => other !== eof || (parent.parent?.parent?.type !== "if_statement" && sign === "!=")),
        ),
      ];
    });
  },
};
