import type { Node } from "web-tree-sitter";
import { insertion, loopTypes } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import {
  argumentsOf,
  blocks,
  calleeOf,
  calls,
  conditionsIn,
  enclosing,
  functions,
  indentOf,
  namesIn,
  operations,
  operatorsIn,
  partsOf,
  subscripts,
} from "../../nodes.js";
import { around, type EditRule, each, pointingAt, type Scene } from "./edit.js";

const maxValues = 6;

function statementsOf(node: Node | null | undefined, field = "body"): Node[] {
  const body = node?.childForFieldName(field);
  return body && blocks.includes(body.type) ? partsOf(body) : [];
}

function after(last: Node, statement: string, { text, idioms }: Scene): Repair {
  return insertion(last.endIndex, `${indentOf(last, text)}${statement}${idioms.terminator}`);
}

/** The search that finds nothing, or the function that never gives its result back. */
export const finalReturn: EditRule = {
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

/** The empty list, and the division by a count of zero. */
export const guard: EditRule = {
  title: "The empty or zero case is missed",
  advice: "What happens here when there is nothing to work on, or when a count is zero?",
  addsCode: true,
  edits({ root, text, idioms }) {
    const isPython = idioms.hasFloorDivision;
    const divisions = operatorsIn(root, operations).flatMap(({ text: sign, parent }) => {
      const divisor = /^\/\/?$/.test(sign) ? partsOf(parent)[1] : undefined;
      if (!parent || !divisor || /^[\d.]+$/.test(divisor.text)) return [];
      return [
        isPython
          ? around(parent, "(", ` if ${divisor.text} else 0.0)`)
          : around(parent, `(${divisor.text} == 0 ? 0 : `, ")"),
      ];
    });
    const starts = root.descendantsOfType(functions).flatMap((node) => {
      const first = statementsOf(node).find((each) => !/^["']/.test(each.text));
      const parameters =
        idioms.conversions && first
          ? namesIn(node.childForFieldName("parameters")).filter((name) => /^\w+$/.test(name))
          : [];
      const isUsed = (name: string): boolean =>
        new RegExp(`\\b${name}\\[|\\bin (enumerate\\()?${name}\\b|\\b(of|len\\(|min\\(|max\\() ?${name}\\b`).test(
          node.text,
        );
      return parameters.filter(isUsed).flatMap((name) => {
        // The hint is on the first line that takes the list to have something in it.
        const blamed = node.descendantsOfType(subscripts).find((each) => each.text.startsWith(`${name}[`)) ?? first;
        const values = ["0", name, ...(isPython ? ["None", "False", "True"] : ["false", "true"])];
        const test = isPython ? `if len(${name}) == 0:` : `if (${name}.length === 0)`;
        return first && blamed
          ? values.map((value) => [
              pointingAt(blamed),
              insertion(first.startIndex, `${test} return ${value}${idioms.terminator}${indentOf(first, text)}`),
            ])
          : [];
      });
    });
    const tests = conditionsIn(root, ["if_statement", "elif_clause", "while_statement"]).flatMap((condition) => {
      const [, list, index] = /(\w+)\[(\w+(?: ?\+ ?1)?)\]/.exec(condition.text) ?? [];
      return isPython && list ? [around(condition, `${index} < len(${list}) and (`, ")")] : [];
    });
    return [...starts, ...divisions, ...tests];
  },
};

/** A text that is not trimmed or folded, a difference without its abs, and a list that is sorted the wrong way. */
export const missingCall: EditRule = {
  title: "A missing step",
  advice: "Look at the value that this line works out. Is it ready for use as it is, whatever the input?",
  addsCode: true,
  edits({ root, idioms }) {
    const isPython = idioms.hasFloorDivision;
    const named = (name: RegExp): Node[] =>
      root.descendantsOfType(calls).filter((call) => name.test(calleeOf(call)?.text ?? ""));
    const methods = isPython ? [".lower()", ".strip()"] : [".toLowerCase()", ".trim()"];
    const reads = named(/^(input|read|readline|nextLine|next|readFileSync)$/).flatMap((call) =>
      methods.map((method) => around(call, "", method)),
    );
    const absolute =
      idioms.conversions && isPython ? "abs" : idioms.equals || idioms.conversions ? "Math.abs" : "__builtin_fabs";
    const differences = operatorsIn(root, operations).flatMap(({ text, parent }) =>
      text === "-" && parent && partsOf(parent).every((part) => !/^\d/.test(part.text))
        ? [around(parent, `${absolute}(`, ")")]
        : [],
    );
    const sorts = (isPython ? named(/^(sort|sorted)$/) : []).map((call) => [
      insertion(call.endIndex - 1, call.text.endsWith("()") ? "reverse=True" : ", reverse=True"),
    ]);
    const anySpace = isPython ? "" : idioms.equals ? '"\\\\s+"' : "/\\s+/";
    const splits = named(/^split$/).flatMap((call) =>
      argumentsOf(call).flatMap((mark) => (/^.( |\\n).$/.test(mark.text) ? each(mark, [anySpace]) : [])),
    );
    return [...reads, ...splits, ...differences, ...sorts];
  },
};
