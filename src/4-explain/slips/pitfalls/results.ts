// Pitfalls in what a call gives back.
import type { Node } from "web-tree-sitter";
import { insertion } from "../../../languages/trials.js";
import { argumentsOf, calleeOf, calls, enclosing, functions, partsOf } from "../../nodes.js";
import { around, each, replacing } from "../edits/edit.js";
import { inC, inJavaScript, inPython, type Pitfall, untyped } from "./pitfall.js";

const changers = /^(append|extend|insert|sort|reverse|remove|add|update|clear)$/;
const makers =
  /^(upper|lower|strip|replace|title|toUpperCase|toLowerCase|trim|replaceAll|substring|toFixed|concat|filter|slice)$/;
const methods =
  /^(upper|lower|strip|split|isdigit|isalpha|isupper|islower|isspace|sort|reverse|pop|copy|keys|values|items|toUpperCase|toLowerCase|trim)$/;

function receiverOf(call: Node): Node | null | undefined {
  return call.childForFieldName("object") ?? call.childForFieldName("function")?.childForFieldName("object");
}

function ownFunctions(root: Node): Node[] {
  return root.descendantsOfType(functions).filter((node) => node.childForFieldName("name"));
}

const nameOf = (definition: Node): string => definition.childForFieldName("name")?.text ?? "";

function methodCalls(root: Node, name: RegExp): Node[] {
  const own = ownFunctions(root).map(nameOf);
  return root.descendantsOfType(calls).filter((call) => {
    const callee = calleeOf(call)?.text ?? "";
    return name.test(callee) && !own.includes(callee) && receiverOf(call);
  });
}

export const resultIsNone: Pitfall = {
  title: "The result of a method that has none",
  advice: "A method such as append or sort changes its list and gives None, and this line uses that None.",
  isIn: inPython,
  find: ({ root }) =>
    methodCalls(root, changers)
      .filter(({ parent }) =>
        /^(assignment|return_statement|for_statement|argument_list|comparison_operator)$/.test(parent?.type ?? ""),
      )
      .map((call) => {
        const [list, outer] = [receiverOf(call)?.text ?? "", call.parent];
        const copy = {
          sort: `sorted(${[list, ...argumentsOf(call).map(({ text }) => text)].join(", ")})`,
          reverse: `${list}[::-1]`,
        }[calleeOf(call)?.text ?? ""];
        const alone =
          outer?.type === "assignment"
            ? each(outer, [call.text])
            : outer?.type === "return_statement"
              ? each(outer, [`${call.text}; return ${list}`])
              : [];
        return { node: call, edits: [...(copy ? each(call, [copy]) : []), ...alone] };
      }),
};

export const resultIsDropped: Pitfall = {
  title: "A result that is thrown away",
  advice: "This line works out a new value and does not keep it. What it was worked out from stays as it was.",
  isIn: (scene) => !inC(scene),
  find({ root }) {
    const isAlone = ({ parent }: Node): boolean => parent?.type === "expression_statement";
    const changed = [
      ...methodCalls(root, makers)
        .filter((call) => !/StringBuilder|Map/.test(root.text) || calleeOf(call)?.text !== "replace")
        .map((call) => ({ node: call, target: receiverOf(call) })),
      ...root
        .descendantsOfType("call")
        .filter((call) => /^(sorted|int|float|str|round|abs)\(/.test(call.text))
        .map((call) => ({ node: call, target: argumentsOf(call)[0] })),
      ...root
        .descendantsOfType(["binary_operator", "binary_expression"])
        .filter((node) => /^[-+*/]$/.test(node.child(1)?.text ?? ""))
        .map((node) => ({ node, target: partsOf(node)[0] })),
    ];
    const compared = root
      .descendantsOfType(["comparison_operator", "binary_expression"])
      .filter((node) => /^===?$/.test(node.child(1)?.text ?? ""));
    return [
      ...changed
        .filter(({ node }) => isAlone(node))
        .map(({ node, target }) => ({
          node,
          edits: target ? [[insertion(node.startIndex, `${target.text} = `)]] : [],
        })),
      ...compared
        .filter(isAlone)
        .map((node) => ({ node, edits: node.children.slice(1, 2).map((sign) => [replacing(sign, "=")]) })),
    ];
  },
};

export const printForReturn: Pitfall = {
  title: "Printing in place of returning",
  advice:
    "This function prints its result and returns nothing. Printing shows a value, but does not give it to the caller.",
  isIn: untyped,
  sameness: () => "",
  find: ({ root, idioms }) =>
    ownFunctions(root).flatMap((definition) => {
      const uses = root.descendantsOfType(calls).filter((call) => calleeOf(call)?.text === nameOf(definition));
      const isValueWanted = uses.length === 0 || uses.some(({ parent }) => parent?.type !== "expression_statement");
      const hasParameters = partsOf(definition.childForFieldName("parameters")).some(({ text }) => text !== "self");
      if (!isValueWanted || !hasParameters || definition.descendantsOfType("return_statement").length > 0) return [];
      return definition.descendantsOfType(calls).flatMap((call) => {
        const [value, more] =
          calleeOf(call)?.text === idioms.print && call.parent?.type === "expression_statement"
            ? argumentsOf(call)
            : [];
        return value && !more
          ? { node: call, edits: each(call, [`return ${value.text}`]), isSure: uses.length > 0 }
          : [];
      });
    }),
};

export const resultIsNotReturned: Pitfall = {
  title: "A missing return",
  advice: "The call on this line gives a result, and nothing keeps or returns it.",
  isIn: untyped,
  find: ({ root }) =>
    ownFunctions(root).flatMap((definition) =>
      definition.descendantsOfType("return_statement").some((node) => partsOf(node).length > 0)
        ? definition
            .descendantsOfType(calls)
            .filter(
              (call) =>
                calleeOf(call)?.text === nameOf(definition) &&
                call.parent?.type === "expression_statement" &&
                !call.parent.nextNamedSibling,
            )
            .map((call) => ({ node: call, edits: [[insertion(call.startIndex, "return ")]] }))
        : [],
    ),
};

export const notCalled: Pitfall = {
  title: "A function that is named and not called",
  advice: "This line names a function without the brackets that call it, so it gets the function and not its result.",
  isIn: untyped,
  sameness: () => "",
  find({ root }) {
    const own = ownFunctions(root)
      .filter((node) => partsOf(node.childForFieldName("parameters")).length === 0)
      .map(nameOf);
    const isUsed = (node: Node): boolean =>
      /^(expression_statement|if_statement|elif_clause|while_statement|for_statement|return_statement|assignment|variable_declarator|parenthesized_expression|not_operator|boolean_operator|comparison_operator|binary_\w+)$/.test(
        node.parent?.type ?? "",
      ) && !(node.nextSibling?.text === "=");
    return [
      ...root
        .descendantsOfType(["attribute", "member_expression"])
        .filter((node) => methods.test(node.lastNamedChild?.text ?? "") && !/^(self|this)\b/.test(node.text)),
      ...root
        .descendantsOfType("identifier")
        .filter(({ text }) =>
          text === "input" ? inPythonTree(root) && !/\binput\s*=/.test(root.text) : own.includes(text),
        ),
    ]
      .filter(isUsed)
      .map((node) => ({ node, edits: [around(node, "", "()")] }));
  },
};

const inPythonTree = (root: Node): boolean => root.type === "module";

export const neverCalled: Pitfall = {
  title: "A function that is never called",
  advice: "Nothing calls this function, so its lines never run.",
  isIn: untyped,
  find: ({ root }) =>
    ownFunctions(root)
      .filter((node) => nameOf(node) === "main" && !enclosing(node, functions))
      .filter(() => root.descendantsOfType("identifier").filter(({ text }) => text === "main").length === 1)
      .map((node) => ({
        node,
        isSure: false,
        edits: [[insertion(node.startIndex, ""), insertion(root.endIndex, "\nmain()\n")]],
      })),
};

export const orderIsLost: Pitfall = {
  title: "A set that is taken to keep its order",
  advice:
    "A set keeps its elements in no fixed order, so a list that is made from one need not have the order of the original.",
  isIn: inPython,
  find: ({ root }) =>
    root
      .descendantsOfType("call")
      .filter((call) => /^(list|tuple)\(set\(/.test(call.text) && call.parent?.type === "return_statement")
      .map((node) => ({ node, edits: [] })),
};

export const sortsAsText: Pitfall = {
  title: "Numbers that are sorted as text",
  advice: "Without a function to compare by, sort puts even numbers in the order of texts, where 10 comes before 9.",
  isIn: inJavaScript,
  find: ({ root }) =>
    methodCalls(root, /^(sort|toSorted)$/)
      .filter((call) => argumentsOf(call).length === 0)
      .map((call) => ({
        node: call,
        isSure: /Number|parseInt|parseFloat/.test(root.text),
        edits: [[insertion(call.endIndex - 1, "(a, b) => a - b")]],
      })),
};
