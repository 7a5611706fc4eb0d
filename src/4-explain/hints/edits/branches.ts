import type { Repair } from "../../../model/project.js";
import { type EditRule, each, replacing } from "./edit.js";

/** An if that should be an else-if, or a loop, and the other way round. */
export const branches: EditRule = {
  advice: "Look at when this branch or loop runs. Can it run together with the one before it, and how often should it?",
  edits({ root, idioms }) {
    const ofIfs = root.descendantsOfType("if_statement").flatMap((node): Repair[][] => {
      const keyword = node.firstChild;
      const follows = node.previousNamedSibling?.type === "if_statement";
      const before = node.previousSibling;
      if (!keyword) return [];
      return [
        ...(follows ? each(keyword, [idioms.elseIf]) : []),
        ...(before?.type === "else" ? [[replacing(before, "")]] : []),
        ...(node.childForFieldName("alternative") ? [] : each(keyword, ["while"])),
      ];
    });
    const ofOthers = root
      .descendantsOfType(["elif_clause", "while_statement"])
      .flatMap(({ firstChild }) => (firstChild ? each(firstChild, ["if"]) : []));
    const jumps = root
      .descendantsOfType(["break", "continue"])
      .flatMap((node) => each(node, [node.text === "break" ? "continue" : "break"]));
    return [...ofIfs, ...ofOthers, ...jumps];
  },
};
