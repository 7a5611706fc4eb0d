// Reads the part of Python that every language can carry out: literals, variables, calls, methods and fields.
import type { Expression, Statement, Value } from "../model/calls.js";
import { isValue, none, text, tuple, whole } from "./values.js";

const token =
  /\s*(?:#.*|([rRuU]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[\p{L}_][\p{L}\d_]*|\S))/guy;
const isName = (word = ""): boolean => /^[\p{L}_][\p{L}\d_]*$/u.test(word);
const maxDepth = 40;

/** Those of the other languages are taken too, since an instructor may think in one of them. */
const constants = new Map<string, Value>([
  ...["None", "null"].map((word): [string, Value] => [word, none]),
  ...["True", "true", "False", "false"].map((word): [string, Value] => [
    word,
    { kind: "truth", value: /^t/i.test(word) },
  ]),
  ["inf", { kind: "real", value: Infinity }],
  ["nan", { kind: "real", value: Number.NaN }],
]);
const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v" };

class NotPlain extends Error {}

function textIn(word: string): string {
  const [, prefix = "", , body = ""] = /^(\w?)("""|'''|"|')(.*)\2$/s.exec(word) ?? [];
  if (/r/i.test(prefix)) return body;
  return body.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U00[01][\da-f]{5}|[0-7]{1,3}|.)/gis, (all, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(Number.parseInt(code, 8));
    if (code.length > 1) return String.fromCodePoint(Math.min(0x10ffff, Number.parseInt(code.slice(1), 16)));
    return escapes[code] ?? ("\\'\"".includes(code) ? code : all);
  });
}

function negated(value: Expression): Value {
  if (value.kind === "whole") return whole(-BigInt(value.digits));
  if (value.kind === "real") return { ...value, value: -value.value };
  throw new NotPlain();
}

/** The calls that are only a way to write a literal. */
function literalCall(name: string, [first, ...rest]: Expression[]): Value | undefined {
  if (!first) return name === "set" || name === "frozenset" ? { kind: "set", items: [] } : undefined;
  if (rest.length > 0) return undefined;
  if (name === "frozenset" && first.kind === "set") return first;
  const special = name === "float" && first.kind === "text" && /^([-+]?)(inf|nan)(inity)?$/i.exec(first.value);
  const value = special ? constants.get(special[2]?.toLowerCase() ?? "") : undefined;
  return value && special && special[1] === "-" ? negated(value) : value;
}

class Parser {
  private readonly words: string[];
  private at = 0;
  private depth = 0;

  constructor(source: string) {
    this.words = [...source.matchAll(token)].flatMap(([, word]) => word ?? []);
  }

  statement(): Omit<Statement, "source"> {
    const [name, sign, after] = this.words;
    const variable = isName(name) && sign === "=" && after !== "=" ? name : undefined;
    this.at = variable ? 2 : 0;
    const expression = this.expression();
    this.takes(";");
    if (this.at < this.words.length) throw new NotPlain();
    return { ...(variable && { variable }), expression };
  }

  private takes(word: string): boolean {
    if (this.words[this.at] !== word) return false;
    this.at++;
    return true;
  }

  private until<T>(closing: string, read: () => T): T[] {
    const all: T[] = [];
    while (!this.takes(closing)) {
      all.push(read());
      if (!this.takes(",") && this.words[this.at] !== closing) throw new NotPlain();
    }
    return all;
  }

  private value(): Value {
    const expression = this.expression();
    if (!isValue(expression)) throw new NotPlain();
    return expression;
  }

  private expression(): Expression {
    if (++this.depth > maxDepth) throw new NotPlain();
    let target = this.primary();
    while (!isValue(target) && this.takes(".")) {
      const name = this.words[this.at++] ?? "";
      if (!isName(name)) throw new NotPlain();
      target = this.takes("(") ? { kind: "call", name, target, args: this.args() } : { kind: "field", name, target };
    }
    this.depth--;
    return target;
  }

  private args(): Expression[] {
    return this.until(")", () => this.expression());
  }

  private primary(): Expression {
    const word = this.words[this.at++] ?? "";
    if (word === "-") return negated(this.expression());
    if (/^\d[\d_]*$/.test(word)) return whole(BigInt(word.replaceAll("_", "")));
    if (/^\.?\d/.test(word)) return { kind: "real", value: Number(word.replaceAll("_", "")) };
    if (/^\w?["']./s.test(word)) return text(textIn(word));
    if (word === "[") return { kind: "list", items: this.until("]", () => this.value()) };
    if (word === "(") {
      const items = this.until(")", () => this.value());
      return items[0] && items.length === 1 && this.words[this.at - 2] !== "," ? items[0] : tuple(...items);
    }
    if (word === "{") return this.braced();
    if (!isName(word)) throw new NotPlain();
    // Java and JavaScript make an object with this word.
    if (word === "new" && isName(this.words[this.at])) return this.primary();
    if (!this.takes("(")) return constants.get(word) ?? { kind: "variable", name: word };
    const args = this.args();
    return literalCall(word, args) ?? { kind: "call", name: word, args };
  }

  private braced(): Value {
    const entries = this.until("}", () => [this.value(), ...(this.takes(":") ? [this.value()] : [])]);
    if (entries.every(({ length }) => length === 2))
      return { kind: "map", items: entries.map((pair) => tuple(...pair)) };
    if (entries.some(({ length }) => length === 2)) throw new NotPlain();
    return { kind: "set", items: entries.flat() };
  }
}

/** Anything but a plain statement is left to Python. */
export function parseStatement(source: string): Statement {
  try {
    return { source, ...new Parser(source).statement() };
  } catch (error) {
    if (error instanceof NotPlain) return { source, expression: { kind: "python", code: source } };
    throw error;
  }
}

export function parseValue(source: string): Value | undefined {
  // A comment or a semicolon would be dropped, and so make a value of a line of printed text.
  const isBare = !/[#;]/.test(source.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, ""));
  const { variable, expression } = parseStatement(source);
  return isBare && !variable && isValue(expression) ? expression : undefined;
}

/** Whether a statement's brackets and quotation marks are all closed. */
export function isClosed(source: string): boolean {
  const open: string[] = [];
  for (const [, word = ""] of source.matchAll(token)) {
    if (/^[([{]$/.test(word)) open.push(word);
    if (/^["']$/.test(word) || (/^[)\]}]$/.test(word) && open.pop() !== "([{"[")]}".indexOf(word)])) return false;
  }
  return open.length === 0;
}
