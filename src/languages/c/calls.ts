import { type Notation, pythonNotation } from "../../calls/notation.js";
import { isCollection, itemsOf } from "../../calls/values.js";
import type { Expression, Signature, Value } from "../../model/calls.js";
import type { CallSupport } from "../calls.js";
import { fitOf } from "./lengths.js";
import { nativeSignaturesIn } from "./signatures.js";

function typeOf(value: Expression, isCpp: boolean): string {
  const [first, second] = itemsOf(value).map((item) => typeOf(item, isCpp));
  const plain: Partial<Record<Expression["kind"], string>> = {
    ...{ whole: "int", real: "double", truth: "bool", text: isCpp ? "string" : "char *" },
    ...{ list: `vector<${first ?? "int"}>`, set: `set<${first ?? "int"}>`, tuple: `pair<${first}, ${second}>` },
    map: `map${first?.slice("pair".length) ?? "<string, int>"}`,
  };
  return plain[value.kind] ?? "auto";
}

/** Adds the length that goes with each pointer. */
function withLengths(
  written: string[],
  args: (Value | undefined)[],
  signature: Signature | undefined,
  isCpp: boolean,
): string[] {
  const areLists = args.map((each) => each !== undefined && isCollection(each));
  const usual = areLists.flatMap((isList, argument) => [
    { argument },
    ...(isList && !isCpp ? [{ argument, isLength: true }] : []),
  ]);
  const fit = (signature && fitOf(signature.parameters, areLists)) ?? usual;
  return fit.map((each) => {
    const [value, text = ""] = [args[each.argument], written[each.argument]];
    if ("isLength" in each)
      return String(value?.kind === "text" ? Buffer.byteLength(value.value) : value ? itemsOf(value).length : 0);
    const [item] = value ? itemsOf(value) : [];
    return !isCpp && text.startsWith("{") ? `(${item ? typeOf(item, false) : "int"}[])${text}` : text;
  });
}

const notationOf = (isCpp: boolean): Notation => ({
  none: isCpp ? "nullopt" : "NULL",
  truths: ["false", "true"],
  quote: '"',
  collection: (_, items) => `{${items.join(", ")}}`,
  entry: (key, value) => `{${key}, ${value}}`,
  nameOf: (name) => name,
  constructing: "",
  declaration(variable, value, expression) {
    const [item] = itemsOf(expression);
    if (isCpp || !(isCollection(expression) || expression.kind === "text"))
      return `${typeOf(expression, isCpp)} ${variable} = ${value};`;
    return `${expression.kind === "text" ? "char" : item ? typeOf(item, false) : "int"} ${variable}[] = ${value};`;
  },
  argumentsOf: (written, args, signature) => withLengths(written, args, signature, isCpp),
  kinds: {
    ...pythonNotation.kinds,
    none: "nothing",
    truth: "a bool",
    list: "a vector",
    tuple: "a pair or a tuple",
    map: "a map",
  },
});

export const calls: CallSupport = {
  dialect: { truthsAreNumbers: true, ownsException: () => false },
  notation: notationOf(false),
  lacks: [
    "python",
    "objects",
    "exceptions",
    "maps",
    "nesting",
    "returned-lists",
    "mixed-lists",
    "mixed-results",
    "optional-numbers",
    "huge-numbers",
  ],
  signaturesIn: (root) => nativeSignaturesIn(root).filter(({ isField }) => !isField),
};

export const cppCalls: CallSupport = {
  ...calls,
  dialect: { truthsAreNumbers: true, ownsException: (name) => /^[a-z_]+$/.test(name) },
  notation: notationOf(true),
  lacks: ["python", "mixed-lists", "mixed-results", "huge-numbers"],
};
