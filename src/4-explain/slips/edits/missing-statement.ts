import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import { conditionsIn, enclosing, functions, indentOf, namesIn, partsOf, statementsOf } from "../../nodes.js";
import { type EditRule, pointingAt, type Scene } from "./edit.js";

const maxValues = 6;

function after(last: Node, statement: string, { text, idioms }: Scene): Repair {
  return insertion(last.endIndex, `${indentOf(last, text)}${statement}${idioms.terminator}`);
}

/** The search that finds nothing, or the function that never gives its result back. */
export const finalReturn: EditRule = {
  isOftenUntested: true,
  title: "A missing return",
  advice:
    "This function can get to its end without a return, and then it returns nothing. What should it give back there?",
  edits: (scene) =>
    scene.root.descendantsOfType(functions).flatMap((node): Repair[][] => {
      const last = statementsOf(node).at(-1);
      if (!last || last.type === "return_statement" || /^[^(]*\b(void|main|__init__)\b/.test(node.text)) return [];
      const isPython = scene.idioms.hasFloorDivision;
      const parameters = namesIn(node.childForFieldName("parameters") ?? node.childForFieldName("declarator"));
      const targets = node.descendantsOfType([
        "assignment",
        "augmented_assignment",
        "variable_declarator",
        "init_declarator",
      ]);
      const own = [...new Set([...targets.flatMap((each) => namesIn(partsOf(each)[0])), ...parameters])]
        .filter((name) => scene.variables.isSeen(name, { startIndex: node.endIndex - 1 }) || isPython)
        .slice(0, maxValues);
      // Only where other ways through it do return, since a bare constant would be an answer that nobody worked out.
      const returns = node.descendantsOfType("return_statement").length > 0;
      const fixed = [...(isPython ? ["False", "True"] : ["false", "true"]), "0", "-1"];
      const lengths = scene.idioms.conversions
        ? parameters.map((name) => (isPython ? `len(${name})` : `${name}.length`))
        : [];
      const end = insertion(last.endIndex, "");
      return [...own, ...(returns ? [...lengths, ...fixed] : [])].map((value) => [
        end,
        after(last, `return ${value}`, scene),
      ]);
    }),
};

/** The loop that never moves on, the search that goes on after its find, and the line break that nextInt leaves. */
export const missingStep: EditRule = {
  title: "A missing statement",
  advice: "Follow this part by hand for the failing input. What should also happen here, before it goes on?",
  addsCode: true,
  edits(scene) {
    const { root, idioms } = scene;
    const steps = root.descendantsOfType(["while_statement", "do_statement"]).flatMap((loop) => {
      const last = statementsOf(loop).at(-1);
      const names = namesIn(loop.childForFieldName("condition"))
        .filter((name) => scene.variables.isSeen(name, loop))
        .slice(0, 2);
      return last
        ? names.flatMap((name) =>
            ["+=", "-="].map((sign) => [pointingAt(loop), after(last, `${name} ${sign} 1`, scene)]),
          )
        : [];
    });
    const jumps = root.descendantsOfType("if_statement").flatMap((node) => {
      const last = statementsOf(node, "consequence").at(-1);
      const words = enclosing(node, loopTypes)
        ? ["break", "continue"]
        : enclosing(node, functions)
          ? ["return", "return 0"]
          : [];
      return last && !/^(break|continue|return)/.test(last.type)
        ? words.map((word) => [pointingAt(last), after(last, word, scene)])
        : [];
    });
    const leftOver = root.descendantsOfType(["expression_statement", "local_variable_declaration"]).flatMap((node) => {
      const [, scanner] = /(\w+)\.next(?:Int|Double|Long)\(\)/.exec(node.text) ?? [];
      const rest =
        scanner && /nextLine/.test(root.text)
          ? `${scanner}.nextLine()`
          : /cin *>>/.test(node.text) && /getline/.test(root.text)
            ? "std::cin.ignore()"
            : "";
      return rest && idioms.terminator ? [[pointingAt(node), after(node, rest, scene)]] : [];
    });
    // A record that is never brought up to date.
    const records = root.descendantsOfType("if_statement").flatMap((node) => {
      const [condition] = conditionsIn(node, ["if_statement"]);
      const last =
        /^[<>]/.test(condition?.child(1)?.text ?? "") &&
        enclosing(node, loopTypes) &&
        statementsOf(node, "consequence").at(-1);
      const sides = partsOf(condition);
      return sides.flatMap((side, at) =>
        last && scene.variables.isSeen(side.text, side)
          ? [[pointingAt(last), after(last, `${side.text} = ${sides[1 - at]?.text}`, scene)]]
          : [],
      );
    });
    return [...leftOver, ...records, ...steps, ...jumps];
  },
};
