// Pitfalls in which variable a line changes.
import { insertion } from "../../../languages/trials.js";
import { assignments, enclosing, functions, partsOf } from "../../nodes.js";
import { each, replacing } from "../edits/edit.js";
import { anywhere, inJavaScript, inPython, type Pitfall, type Sighting } from "./pitfall.js";

export const signsSwapped: Pitfall = {
  title: "Two signs in the wrong order",
  advice: "=+ and =- set a variable to a value with a sign. They do not add to it or take from it.",
  isIn: anywhere,
  sameness: () => "",
  find: ({ root, text }) =>
    root.descendantsOfType(assignments).flatMap((node): Sighting | [] => {
      const start = node.child(1)?.startIndex ?? 0;
      const [found, sign] = /^=([+-])(?= )|^=(\+)/.exec(text.slice(start, start + 3)) ?? [];
      return found ? { node, edits: [[{ start, end: start + 2, text: `${sign ?? "+"}=` }]] } : [];
    }),
};

export const declaredAgain: Pitfall = {
  title: "A variable that is declared again",
  advice: "This line makes a new variable with the name of one outside its block, so the outer one does not change.",
  isIn: (scene) => !inPython(scene),
  find({ root }) {
    const all = root.descendantsOfType(["init_declarator", "variable_declarator"]);
    return all.flatMap((node): Sighting | [] => {
      const [statement, name] = [node.parent, partsOf(node)[0]?.text];
      const hides = all.some((other) => {
        const block = other.parent?.parent;
        const holds =
          block &&
          !block.type.startsWith("for") &&
          block.id !== statement?.parent?.id &&
          block.endIndex > node.endIndex;
        return holds && other.startIndex < node.startIndex && partsOf(other)[0]?.text === name;
      });
      if (!hides || !statement || statement.parent?.type.startsWith("for") || partsOf(node).length < 2) return [];
      return { node, isSure: false, edits: [[{ start: statement.startIndex, end: node.startIndex, text: "" }]] };
    });
  },
};

export const constantIsChanged: Pitfall = {
  title: "A const that is changed",
  advice:
    "A variable that is declared with const cannot be given another value, and a later line gives this one another.",
  isIn: inJavaScript,
  find: ({ root }) =>
    root.descendantsOfType("lexical_declaration").flatMap((node): Sighting | [] => {
      const [keyword, name] = [node.firstChild, partsOf(partsOf(node)[0])[0]?.text];
      const change = node.parent
        ?.descendantsOfType([...assignments, "update_expression"])
        .find((each) => partsOf(each)[0]?.text === name);
      return keyword?.text === "const" && change ? { node, isSure: false, edits: each(keyword, ["let"]) } : [];
    }),
};

export const copyIsChanged: Pitfall = {
  title: "A copy that is changed",
  advice: "This gets a copy of its value, so a change to it does not reach the original.",
  isIn: ({ typos }) => typos.keywords.includes("namespace"),
  sameness: () => "",
  find: ({ root }) =>
    root.descendantsOfType(["parameter_declaration", "for_range_loop"]).flatMap((node): Sighting | [] => {
      const name = node.childForFieldName("declarator");
      if (name?.type !== "identifier") return [];
      const scope = node.type === "for_range_loop" ? node : enclosing(node, functions);
      const isChanged = new RegExp(
        `\\b${name.text}(\\[[^\\]]*\\]|\\.\\w+)* *([-+*/]?=[^=]|\\+\\+|--|\\.push_back)|>> *${name.text}\\b`,
      );
      return isChanged.test(scope?.text ?? "")
        ? { node, isSure: false, edits: [[insertion(name.startIndex, "&")]] }
        : [];
    }),
};

export const sharedRows: Pitfall = {
  title: "Rows that are all one list",
  advice: "Multiplying a list of lists repeats the same inner list, so a change to one row shows in every row.",
  isIn: inPython,
  find: ({ root }) =>
    root.descendantsOfType("binary_operator").flatMap((node): Sighting | [] => {
      const [left, count] = partsOf(node);
      const [row, more] = left?.type === "list" && node.child(1)?.text === "*" ? partsOf(left) : [];
      return row?.text.startsWith("[") && !more
        ? { node, edits: [[replacing(node, `[${row.text} for _ in range(${count?.text})]`)]] }
        : [];
    }),
};

export const wrongSlash: Pitfall = {
  title: "The wrong slash",
  advice: "/n is a slash and the letter n. A line break is written with the other slash.",
  isIn: anywhere,
  sameness: () => "",
  find: ({ root }) =>
    root.descendantsOfType(["string_literal", "string", "template_string", "char_literal"]).flatMap((node) =>
      [...node.text.matchAll(/\/(?=n(?![a-z]))/g)].map(({ index }) => ({
        node,
        isSure: !/\by\/n/i.test(node.text),
        edits: [[{ start: node.startIndex + index, end: node.startIndex + index + 1, text: "\\" }]],
      })),
    ),
};
