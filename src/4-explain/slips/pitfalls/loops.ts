// Pitfalls in how a loop goes round.
import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import { blocks, calleeOf, calls, indentOf, partsOf } from "../../nodes.js";
import { around, replacing } from "../edits/edit.js";
import { anywhere, inPython, type Pitfall } from "./pitfall.js";

function lastOf(node: Node | null | undefined): Node | undefined {
  return node && blocks.includes(node.type) ? partsOf(node).at(-1) : (node ?? undefined);
}

/** The return with which a statement ends, if every way through it ends in one. */
function sureReturn(node?: Node): Node | undefined {
  if (node?.type !== "if_statement") return node?.type === "return_statement" ? node : undefined;
  const others = node.childrenForFieldName("alternative");
  const bodies = [node, ...others].map((each) =>
    each === node || each.type === "elif_clause"
      ? each.childForFieldName("consequence")
      : each.type === "else_clause"
        ? partsOf(each).at(-1)
        : each,
  );
  const returns = bodies.map((body) => sureReturn(lastOf(body)));
  return others.length > 0 && others.at(-1)?.type !== "elif_clause" && returns.every(Boolean)
    ? returns.at(-1)
    : undefined;
}

export const returnInLoop: Pitfall = {
  title: "A return inside the loop",
  advice: "Every way through this loop ends in a return, so it never gets to its second round.",
  isIn: anywhere,
  find: ({ root, text, idioms }) =>
    root.descendantsOfType(loopTypes).flatMap((loop) => {
      const node = sureReturn(lastOf(loop.childForFieldName("body")));
      if (!node || loop.descendantsOfType(["continue_statement", "break_statement"]).length > 0) return [];
      const gone = replacing(node, idioms.filler + idioms.terminator);
      return { node, edits: [[gone, insertion(loop.endIndex, indentOf(loop, text) + node.text)]] };
    }),
};

export const changedWhileLooping: Pitfall = {
  title: "A list that is changed while it is looped over",
  advice:
    "This line changes the length of the list that its loop goes through, so the loop skips elements or goes past the end.",
  isIn: inPython,
  find: ({ root }) =>
    root.descendantsOfType("for_statement").flatMap((loop) => {
      const source = loop.childForFieldName("right");
      const [, list] = /^(?:enumerate\(|range\((?:\w+, ?)?len\()?(\w+)\)*$/.exec(source?.text ?? "") ?? [];
      // After `copy = items`, both are names for one list.
      const aliases = root
        .descendantsOfType("assignment")
        .flatMap((each) => (partsOf(each)[1]?.text === list ? (partsOf(each)[0]?.text ?? []) : []));
      const isLeftAtOnce = (node: Node): boolean =>
        /^(break|return)/.test((node.type === "call" ? node.parent : node)?.nextNamedSibling?.type ?? "") ||
        node.parent?.type === "return_statement";
      const changes = [
        ...loop
          .descendantsOfType(calls)
          .filter(
            (call) =>
              [list, ...aliases].some((name) => call.text.startsWith(`${name}.`)) &&
              /^(remove|pop|insert)$/.test(calleeOf(call)?.text ?? ""),
          ),
        ...loop.descendantsOfType("delete_statement").filter(({ text }) => text.includes(` ${list}[`)),
      ];
      const [node] = list ? changes.filter((change) => !isLeftAtOnce(change)) : [];
      return node && source
        ? {
            node,
            edits: source.text === list ? [[insertion(node.startIndex, ""), ...around(source, "list(", ")")]] : [],
          }
        : [];
    }),
};
