import { insertion } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { partsOf, simpleStatements } from "../../nodes.js";
import { type EditRule, each, replacing } from "./edit.js";

/** An if that should be an else-if, or a loop, and the other way round. */
export const branches: EditRule = {
  title: "A wrong kind of branch or loop",
  repeats: true,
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
    // Of two tests that overlap, the narrower must come first.
    const chains = root.descendantsOfType("if_statement").flatMap((node): Repair[][] => {
      const other = node.childForFieldName("alternative");
      const next = other?.type === "else_clause" ? partsOf(other)[0] : other;
      const [first = [], second = []] = [node, next].map((each) =>
        ["condition", "consequence"].flatMap((field) => each?.childForFieldName(field) ?? []),
      );
      const swaps = first.flatMap((part, at) =>
        second[at] ? [replacing(part, second[at].text), replacing(second[at], part.text)] : [],
      );
      return swaps.length === 4 ? [swaps] : [];
    });
    const elses = root.descendantsOfType("if_statement").flatMap((node): Repair[][] => {
      const next = node.nextNamedSibling;
      if (!next || node.childForFieldName("alternative") || !simpleStatements.includes(next.type)) return [];
      return [[insertion(next.startIndex, idioms.terminator ? "else " : "else: ")]];
    });
    const heads = root
      .descendantsOfType("for_in_statement")
      .flatMap((node) => node.children.filter(({ type }) => type === "in"));
    return [...ofIfs, ...ofOthers, ...jumps, ...elses, ...chains, ...heads.flatMap((word) => each(word, ["of"]))];
  },
};
