import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { blocks, partsOf } from "../../nodes.js";
import { type EditRule, replacing } from "./edit.js";

/** A stray semicolon, missing braces, or a case without its break. */
export const body: EditRule = {
  title: "A block that ends in the wrong place",
  isTelling: true,
  advice:
    "Look at where the part that starts on this line really ends. Which statements belong to it, and which should?",
  repeats: true,
  edits({ root }) {
    const ofBodies = root.descendantsOfType(["if_statement", ...loopTypes]).flatMap((node): Repair[][] => {
      const own = node.childForFieldName("consequence") ?? node.childForFieldName("body");
      const next = node.nextNamedSibling;
      if (!own || !next || blocks.includes(own.type) || own.endIndex !== node.endIndex) return [];
      if (own.text === ";") return [[replacing(own, "")]];
      const isIndented = next.startPosition.column > node.startPosition.column;
      return isIndented
        ? [[insertion(node.startIndex, ""), insertion(own.startIndex, "{ "), insertion(next.endIndex, " }")]]
        : [];
    });
    const ofCases = root
      .descendantsOfType(["case_statement", "switch_case", "switch_block_statement_group"])
      .filter((node) => partsOf(node).length > 1 && !/\b(break|return)\b/.test(partsOf(node).at(-1)?.text ?? ""))
      .map((node) => [insertion(node.startIndex, ""), insertion(node.endIndex, " break;")]);
    return [...ofBodies, ...ofCases];
  },
};
