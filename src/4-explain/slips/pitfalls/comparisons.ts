// Pitfalls in what a condition asks.
import type { Node } from "web-tree-sitter";
import { insertion } from "../../../languages/trials.js";
import {
  characters,
  comparisonSigns,
  comparisonsIn,
  numbers,
  operations,
  operatorsIn,
  partsOf,
  strings,
} from "../../nodes.js";
import { each, replacing } from "../edits/edit.js";
import { anywhere, inC, inJava, inPython, type Pitfall, type Sighting } from "./pitfall.js";

const isComparison = (node?: Node): node is Node => comparisonSigns.includes(node?.child(1)?.text ?? "");

function equalities(root: Node): { node: Node; sign: Node; left: Node; right: Node }[] {
  return comparisonsIn(root).flatMap((sign) => {
    const [node, [left, right]] = [sign.parent, partsOf(sign.parent)];
    return node && left && right && /^[=!]=$/.test(sign.text) ? { node, sign, left, right } : [];
  });
}

export const sameObject: Pitfall = {
  title: "Texts compared with ==",
  advice: "In Java, == and != ask whether two texts are one object, and not whether they have the same letters.",
  isIn: inJava,
  sameness: () => "",
  find({ root }) {
    const mayBeText = ({ type, text }: Node): boolean =>
      strings.includes(type) ||
      (new RegExp(`String(\\[\\])? +${/^\w+/.exec(text)?.[0]}\\b`).test(root.text) &&
        !/\.(length|charAt|indexOf)\b/.test(text));
    return equalities(root)
      .filter(
        ({ left, right }) => [left, right].some(mayBeText) && right.text !== "null" && !numbers.includes(right.type),
      )
      .map(({ node, sign, left, right }) => ({
        node,
        edits: [
          [
            insertion(left.startIndex, sign.text === "!=" ? "!" : ""),
            { start: left.endIndex, end: right.startIndex, text: ".equals(" },
            insertion(right.endIndex, ")"),
          ],
        ],
      }));
  },
};

export const sameAddress: Pitfall = {
  title: "Texts compared with ==",
  advice: "With an array of characters, == and != compare where two texts are stored, and not their letters.",
  isIn: inC,
  sameness: () => "",
  find: ({ root }) =>
    equalities(root)
      .filter(({ right }) => strings.includes(right.type) && !/\bstring\b(?!\.h)/.test(root.text))
      .map(({ node, sign, left, right }) => ({
        node,
        edits: each(node, [
          `strcmp(${left.text}, ${right.text}) ${sign.text} 0`,
          ...(right.text.length === 3 ? [`${left.text} ${sign.text} '${right.text[1]}'`] : []),
        ]),
      })),
};

export const bareAlternative: Pitfall = {
  title: "A value on its own in a condition",
  advice:
    "One side of the or on this line is a bare value, which is not compared with anything. Each side must be a whole comparison.",
  isIn: anywhere,
  sameness: () => "",
  find: ({ root }) =>
    operatorsIn(root, operations).flatMap(({ text, parent }): Sighting | [] => {
      const [left, right] = /^(or|\|\|)$/.test(text) ? partsOf(parent) : [];
      let first = left;
      while (first && /^(or|\|\|)$/.test(first.child(1)?.text ?? "")) first = partsOf(first)[0];
      if (!right || !isComparison(first) || ![...numbers, ...strings, ...characters].includes(right.type)) return [];
      return {
        node: right,
        edits: [[insertion(right.startIndex, `${first.child(0)?.text} ${first.child(1)?.text} `)]],
      };
    }),
};

export const chainedComparison: Pitfall = {
  title: "A chain of comparisons",
  advice: "A chain such as a < b < c does not mean here what it does in mathematics: it compares c with true or false.",
  isIn: (scene) => !inPython(scene),
  sameness: () => "",
  find: ({ root }) =>
    comparisonsIn(root).flatMap(({ text, parent }): Sighting | [] => {
      const [left] = /^[<>]/.test(text) ? partsOf(parent) : [];
      if (!parent || !isComparison(left) || !/^[<>]/.test(left.child(1)?.text ?? "")) return [];
      return { node: parent, edits: [[insertion(left.endIndex, ` && ${partsOf(left)[1]?.text}`)]] };
    }),
};

export const identity: Pitfall = {
  title: "Values compared with is",
  advice: "is asks whether two values are one object. Two equal numbers, texts or lists need not be.",
  isIn: inPython,
  find: ({ root }) =>
    operatorsIn(root, ["comparison_operator"])
      .filter(
        ({ type, nextNamedSibling: right }) =>
          /^is\b/.test(type) && !/^(None|True|False|int|str|list|tuple|float|dict)$/.test(right?.text ?? ""),
      )
      .map((sign) => ({ node: sign, edits: [[replacing(sign, sign.type === "is" ? "==" : "!=")]] })),
};
