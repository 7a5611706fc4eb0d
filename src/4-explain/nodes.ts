// The six grammars name most things alike. These are the names of each kind of node in all of them.
import type { Node } from "web-tree-sitter";
import type { Idioms } from "../languages/language.js";
import { words } from "../languages/syntax.js";

export const operations: string[] = words("binary_expression binary_operator comparison_operator boolean_operator");
export const assignments: string[] = words(
  "assignment_expression augmented_assignment_expression assignment augmented_assignment",
);
export const numbers: string[] = words(
  "number_literal decimal_integer_literal decimal_floating_point_literal number integer float",
);
export const strings: string[] = words("string_literal string template_string");
export const characters: string[] = words("char_literal character_literal");
export const calls: string[] = words("call_expression call method_invocation");
export const subscripts: string[] = words("subscript_expression subscript array_access");
export const blocks: string[] = words(
  "compound_statement block statement_block constructor_body module program case_statement switch_case switch_block_statement_group",
);
export const loops: string[] = words(
  "for_statement while_statement do_statement for_in_statement enhanced_for_statement for_range_loop for_in_clause",
);
export const branches: string[] = words(
  "if_statement switch_statement switch_expression match_statement conditional_expression ternary_expression",
);
export const functions: string[] = words(
  "function_definition method_declaration constructor_declaration function_declaration function_expression arrow_function method_definition lambda lambda_expression",
);
export const simpleStatements: string[] = words(
  "expression_statement break_statement continue_statement return_statement",
);

/** The operator signs of some kinds of node. */
export function operatorsIn(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).flatMap((node) => node.children.filter((child) => !child.isNamed));
}

/** Those of some signs that a language has. */
export function signsIn({ hasFloorDivision }: Idioms, signs: string[] = []): string[] {
  return signs.filter((sign) => hasFloorDivision || !sign.startsWith("//"));
}

/** The two sides of an operation, its arguments, or the statements of a block. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => !type.includes("comment")) ?? [];
}

export function argumentsOf(call: Node): Node[] {
  return partsOf(call.childForFieldName("arguments"));
}

/** The last part of the name of what is called. */
export function calleeOf(call: Node): Node | undefined {
  const callee = call.childForFieldName("function") ?? call.childForFieldName("name");
  return callee?.namedChildCount ? (callee.lastNamedChild ?? undefined) : (callee ?? undefined);
}

export function indexOf(subscript: Node): Node | undefined {
  const index = partsOf(subscript).at(-1);
  return index?.type === "subscript_argument_list" ? partsOf(index)[0] : index;
}

/** The conditions of every if, loop and conditional expression, without their brackets. */
export function conditionsIn(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).flatMap((node) => {
    const condition = node.childForFieldName("condition");
    const isWrapped = /^(parenthesized_expression|condition_clause|expression_statement)$/.test(condition?.type ?? "");
    return (isWrapped ? partsOf(condition)[0] : condition) ?? [];
  });
}

export function enclosing(node: Node, types: string[]): Node | undefined {
  let outer = node.parent;
  while (outer && !types.includes(outer.type)) outer = outer.parent;
  return outer ?? undefined;
}

export const comparisonSigns: string[] = words("< <= > >= == != === !==");

export function comparisonsIn(root: Node): Node[] {
  return operatorsIn(root, operations).filter(({ text }) => comparisonSigns.includes(text));
}

/** A line break, and the indentation of a node's line. */
export function indentOf({ startIndex }: Node, text: string): string {
  return `\n${/^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", startIndex - 1) + 1, startIndex))?.[0]}`;
}

/** The distinct identifiers within a node, in order. */
export function namesIn(node: Node | null | undefined): string[] {
  return [...new Set(node?.descendantsOfType("identifier").map(({ text }) => text))];
}

/** The statements in a body that has braces or indentation. */
export function statementsOf(node: Node | null | undefined, field = "body"): Node[] {
  const body = node?.childForFieldName(field);
  return body && blocks.includes(body.type) ? partsOf(body) : [];
}
