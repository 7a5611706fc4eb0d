import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { blocks, indentOf, partsOf, simpleStatements } from "../../nodes.js";
import { type EditRule, replacing } from "./edit.js";

const movable = [...simpleStatements, "declaration", "local_variable_declaration", "lexical_declaration"];
const compound = [...loopTypes, "if_statement"];

/** A statement inside a loop or branch that belongs outside it, one outside that belongs inside, or two in the wrong order. */
export const movedStatement: EditRule = {
  title: "A statement in the wrong place",
  advice: "Look at where this statement stands. When does it run, and how many times, and when should it?",
  edits({ root, text, idioms, variables }) {
    return root.descendantsOfType([...movable, ...compound]).flatMap((node): Repair[][] => {
      const block = node.parent;
      if (!block || !blocks.includes(block.type)) return [];
      const siblings = partsOf(block);
      const at = siblings.findIndex(({ id }) => id === node.id);
      const gone = replacing(node, idioms.filler);
      // A copy that does not build costs all that are built with it another build.
      const fitsBeside = (other: Node): boolean =>
        !idioms.terminator ||
        ((variables.fitsAt(node, other.startIndex) ||
          (other.startIndex > node.startIndex && other.parent?.id === block.id)) &&
          !(other.parent && variables.isUsedOutside(node, other.parent)));
      const beside = (other: Node): string => node.text.replaceAll(indentOf(node, text), indentOf(other, text));
      const before = (other?: Node): Repair[][] =>
        other && fitsBeside(other) ? [[gone, insertion(other.startIndex, beside(other) + indentOf(other, text))]] : [];
      const after = (other?: Node): Repair[][] =>
        other && fitsBeside(other) ? [[gone, insertion(other.endIndex, indentOf(other, text) + beside(other))]] : [];
      const inside = (other?: Node): Node[] => {
        const inner =
          other && compound.includes(other.type)
            ? (other.childForFieldName("body") ?? other.childForFieldName("consequence"))
            : undefined;
        return inner && blocks.includes(inner.type) ? partsOf(inner) : [];
      };
      const holder = /^(else|elif)_clause$/.test(block.parent?.type ?? "") ? block.parent?.parent : block.parent;
      let owner = holder && compound.includes(holder.type) ? holder : undefined;
      // An else-if is an if within an if.
      while (owner && !blocks.includes(owner.parent?.type ?? "module")) owner = owner.parent ?? undefined;
      if (compound.includes(node.type))
        return [
          ...(at === siblings.length - 1 ? after(owner) : []),
          ...after(inside(siblings[at - 1]).at(-1)),
          ...after(siblings[at + 1]),
        ];
      const isDeclaration = !simpleStatements.includes(node.type);
      const loopAfter = siblings.slice(at + 1).find(({ type }) => loopTypes.includes(type));
      return [
        ...before(owner),
        ...before(inside(loopAfter)[0]),
        ...(isDeclaration
          ? []
          : [...after(owner), ...after(inside(siblings[at - 1]).at(-1)), ...after(siblings[at + 1])]),
        ...(isDeclaration || at + 2 >= siblings.length || !owner ? [] : after(siblings.at(-1))),
      ];
    });
  },
};
