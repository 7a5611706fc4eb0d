// Writes values and calls as one language would.
import type { Collection, Expression, Signature, Statement, Value } from "../model/calls.js";
import { itemsOf, plainName } from "./values.js";

export interface Notation {
  none: string;
  truths: [no: string, yes: string];
  quote: string;
  /** A collection whose items have been written. `type` is that of the parameter which gets it, if that is known. */
  collection(value: Collection, items: string[], type?: string): string;
  entry(key: string, value: string, type?: string): string;
  /** How it writes a name that the tests have in snake_case. */
  nameOf(name: string): string;
  /** What stands before a constructor's name. */
  constructing: string;
  /** A statement that gives a new variable a value. */
  declaration(variable: string, value: string, expression: Expression): string;
  /** The arguments of a call, with any that the language needs besides. */
  argumentsOf?(written: string[], args: (Value | undefined)[], signature?: Signature): string[];
  /** What it calls each kind of value, with its article. */
  kinds: Record<Exclude<Value["kind"], "object">, string>;
}

export const pythonNotation: Notation = {
  none: "None",
  truths: ["False", "True"],
  quote: "'",
  collection({ kind }, items) {
    const inside = items.join(", ");
    if (kind === "list") return `[${inside}]`;
    if (kind === "tuple") return `(${inside}${items.length === 1 ? "," : ""})`;
    return kind === "set" && items.length === 0 ? "set()" : `{${inside}}`;
  },
  entry: (key, value) => `${key}: ${value}`,
  nameOf: (name) => name,
  constructing: "",
  declaration: (variable, value) => `${variable} = ${value}`,
  kinds: {
    ...{ none: "None", truth: "True or False", whole: "a number", real: "a number", text: "a string" },
    ...{ list: "a list", tuple: "a tuple", set: "a set", map: "a dict" },
  },
};

function quoted(value: string, usual: string): string {
  const quote = usual === "'" && value.includes("'") && !value.includes('"') ? '"' : usual;
  const inside = JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`);
  return quote + inside.replace(/[\u007f-\u009f\u2028\u2029]/g, (each) => `\\u${hexOf(each)}`) + quote;
}

const hexOf = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, "0");

function realText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}

export function written(value: Value, notation: Notation = pythonNotation, type?: string): string {
  switch (value.kind) {
    case "none":
      return notation.none;
    case "truth":
      return notation.truths[value.value ? 1 : 0];
    case "whole":
      return value.digits;
    case "real":
      return realText(value.value);
    case "text":
      return quoted(value.value, type === "char" ? "'" : notation.quote);
    case "object":
      return value.shown;
    default: {
      const inner = (item: Value): string => written(item, notation, type?.replace(/^[^<]*<|\[\]$/, ""));
      const entry = (pair: Value): string => {
        const [key = "", held = ""] = itemsOf(pair).map(inner);
        return notation.entry(key, held, type);
      };
      return notation.collection(value, value.items.map(value.kind === "map" ? entry : inner), type);
    }
  }
}

/** The declaration that a call is most likely to reach. */
export function signatureFor(name: string, count: number, signatures: Signature[]): Signature | undefined {
  const alike = signatures.filter((each) => plainName(each.name) === plainName(name));
  return alike.findLast(({ parameters }) => parameters.length === count) ?? alike.at(-1);
}

/** Some statements as the author of these signatures would write them. */
export function writtenStatements(
  statements: Statement[],
  notation: Notation = pythonNotation,
  signatures: Signature[] = [],
): string[] {
  const [literals, types] = [new Map<string, Value>(), new Map<string, string | undefined>()];
  const write = (expression: Expression, type?: string): string => {
    if (expression.kind === "python") return expression.code;
    if (expression.kind === "variable") {
      if (!types.get(expression.name)) types.set(expression.name, type);
      return expression.name;
    }
    if (expression.kind === "field") return `${write(expression.target)}.${notation.nameOf(expression.name)}`;
    if (expression.kind !== "call") return written(expression, notation, type);
    const { name, target, args } = expression;
    const signature = signatureFor(name, args.length, signatures);
    const start = target
      ? `${write(target)}.`
      : (signature?.isConstructor ?? /^\p{Lu}/u.test(name))
        ? notation.constructing
        : "";
    const parameters = signature?.parameters.length === args.length ? signature.parameters : [];
    const plain = args.map((each, at) => write(each, parameters[at]?.type ?? ""));
    const values = args.map((each) => (each.kind === "variable" ? literals.get(each.name) : (each as Value)));
    const all = notation.argumentsOf?.(plain, values, signature) ?? plain;
    return `${start}${signature?.name ?? notation.nameOf(name)}(${all.join(", ")})`;
  };
  for (const { variable, expression } of statements) if (variable) literals.set(variable, expression as Value);
  // A variable is written in the type of the parameter that gets it later.
  for (const { expression } of statements) write(expression);
  return statements.map(({ variable, expression }) =>
    variable
      ? notation.declaration(variable, write(expression, types.get(variable) ?? ""), expression)
      : write(expression),
  );
}
