import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { blocks, partsOf } from "../../nodes.js";
import { type EditRule, pointingAt, replacing } from "./edit.js";

/** A stray semicolon, or missing braces. */
export const body: EditRule = {
  title: "A block that ends in the wrong place",
  isTelling: true,
  advice:
    "Look at where the part that starts on this line really ends. Which statements belong to it, and which should?",
  repeats: true,
  edits({ root }) {
    return root.descendantsOfType(["if_statement", ...loopTypes]).flatMap((node): Repair[][] => {
      const own = node.childForFieldName("consequence") ?? node.childForFieldName("body");
      const next = node.nextNamedSibling;
      if (!own || !next || blocks.includes(own.type) || own.endIndex !== node.endIndex) return [];
      if (own.text === ";") return [[replacing(own, "")]];
      const belongs = (other: Node): boolean =>
        other.startPosition.column > node.startPosition.column || other.startPosition.row === own.endPosition.row;
      let last = belongs(next) ? next : undefined;
      while (last?.nextNamedSibling && belongs(last.nextNamedSibling)) last = last.nextNamedSibling;
      return last ? [[pointingAt(node), insertion(own.startIndex, "{ "), insertion(last.endIndex, " }")]] : [];
    });
  },
};

export const fallsThrough: EditRule = {
  title: "A case that runs on",
  advice: "Look at what runs next, once this case of the switch has done its work.",
  isTelling: true,
  repeats: true,
  edits: ({ root }) =>
    root
      .descendantsOfType(["case_statement", "switch_case", "switch_block_statement_group"])
      .filter(
        (node) =>
          partsOf(node).length > 1 && !/\b(break|return)\b[^;]*;?[\s}]*$/.test(node.text) && node.nextNamedSibling,
      )
      .map((node) => [insertion(node.endIndex, " break;")]),
};
