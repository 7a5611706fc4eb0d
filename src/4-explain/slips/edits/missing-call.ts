import type { Node } from "web-tree-sitter";
import { insertion } from "../../../languages/trials.js";
import { argumentsOf, calleeOf, calls, operations, operatorsIn, partsOf } from "../../nodes.js";
import { around, type EditRule, each } from "./edit.js";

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
