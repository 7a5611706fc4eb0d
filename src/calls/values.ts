import type { Collection, Expression, Statement, Value } from "../model/calls.js";

export const none: Value = { kind: "none" };
export const whole = (value: number | bigint): Value => ({ kind: "whole", digits: String(BigInt(value)) });
export const text = (value: string): Value => ({ kind: "text", value });
export const tuple = (...items: Value[]): Collection => ({ kind: "tuple", items });

export const textIn = (value?: Value): string => (value?.kind === "text" ? value.value : "");

export function isCollection(value: Expression): value is Collection {
  return "items" in value;
}

export function isValue(expression: Expression): expression is Value {
  return !["call", "variable", "field", "python"].includes(expression.kind);
}

export function itemsOf(value: Expression): Value[] {
  return isCollection(value) ? value.items : [];
}

export function numberIn(value: Expression): number | undefined {
  return value.kind === "whole" ? Number(value.digits) : value.kind === "real" ? value.value : undefined;
}

/** An expression, and all those within it. */
export function partsOf(expression: Expression): Expression[] {
  const target = "target" in expression && expression.target ? [expression.target] : [];
  const inner = expression.kind === "call" ? expression.args : itemsOf(expression);
  return [expression, ...[...target, ...inner].flatMap(partsOf)];
}

/** The function, method or field that gives a statement its value. */
export function calleeOf({ expression }: Statement): string | undefined {
  return expression.kind === "call" || expression.kind === "field" ? expression.name : undefined;
}

/** The literal that an expression stands for, where some statements have put one into its variable. */
export function literalOf(expression: Expression, statements: Statement[]): Value | undefined {
  if (expression.kind !== "variable") return isValue(expression) ? expression : undefined;
  const given = statements.find(({ variable }) => variable === expression.name)?.expression;
  return given && isValue(given) ? given : undefined;
}

/** `snake_case` and `camelCase` are two ways to write one name. A class keeps its capital. */
export function plainName(name: string): string {
  return name.charAt(0) + name.slice(1).replaceAll("_", "").toLowerCase();
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_+(.)/gu, (_, letter: string) => letter.toUpperCase());
}
