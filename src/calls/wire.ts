// What passes between the grader and the runner of calls. src/languages/README.md has the form.
import type { Expression, Reply, Statement, Value } from "../model/calls.js";
import { itemsOf, none, text, textIn } from "./values.js";

const mark = "\u0001GG ";
const letters = { list: "l", tuple: "u", set: "e", map: "m" } as const;
const kinds = new Map(
  Object.entries(letters).map(([kind, letter]) => [letter as string, kind as keyof typeof letters]),
);
const maxDepth = 100;

const node = (letter: string, parts: string[]): string => [`${letter}${parts.length}`, ...parts].join(" ");

function encoded(expression: Expression): string {
  const named = (letter: string, name: string, ...parts: Expression[]): string =>
    node(letter, [text(name), ...parts].map(encoded));
  switch (expression.kind) {
    case "none":
    case "object":
      return "n";
    case "truth":
      return expression.value ? "t" : "f";
    case "whole":
      return `i${expression.digits}`;
    case "real":
      return `d${expression.value}`;
    case "text":
      return `s${Buffer.from(expression.value).toString("hex")}`;
    case "variable":
      return named("v", expression.name);
    case "python":
      return named("p", expression.code);
    case "field":
      return named("a", expression.name, expression.target);
    case "call":
      return expression.target
        ? named("k", expression.name, expression.target, ...expression.args)
        : named("c", expression.name, ...expression.args);
    default:
      return node(letters[expression.kind], expression.items.map(encoded));
  }
}

/** A test as the runner reads it. It holds nothing of what is expected. */
export function orderOf(statements: Statement[]): string {
  const parts = statements.map(({ variable, expression }) =>
    variable ? node("=", [encoded(text(variable)), encoded(expression)]) : encoded(expression),
  );
  return `${node("l", parts)}\n`;
}

/** A program can print anything, so whatever is not understood is read as None. */
function decoded(words: Iterator<string>, depth = 0): Value {
  const word: string = words.next().value ?? "";
  const [letter, rest] = [word.charAt(0), word.slice(1)];
  if (letter === "t" || letter === "f") return { kind: "truth", value: letter === "t" };
  if (letter === "i" && /^-?\d+$/.test(rest)) return { kind: "whole", digits: rest };
  if (letter === "d") return { kind: "real", value: Number(rest.replace(/inf(inity)?/i, "Infinity")) };
  if (letter === "s") return text(Buffer.from(rest, "hex").toString());
  if (depth > maxDepth || !(kinds.has(letter) || letter === "o")) return none;
  const items: Value[] = [];
  for (let left = Math.min(Number(rest), 1e6); left > 0; left--) items.push(decoded(words, depth + 1));
  const kind = kinds.get(letter);
  return kind ? { kind, items } : { kind: "object", type: textIn(items[0]), shown: textIn(items[1]) };
}

/** The replies in a run's output, and what was printed between them. What its files printed as they loaded is dropped. */
export function repliesIn(output: string): { replies: Reply[]; printed: string } {
  const replies: Reply[] = [];
  let [all, printed, misfit]: [string, string, string | undefined] = ["", "", undefined];
  for (const piece of output.split(mark).slice(1)) {
    const end = piece.indexOf("\n");
    if (end < 0) break;
    const words = piece.slice(0, end).split(" ").values();
    const letter: string = words.next().value ?? "";
    const [first = none, second, third] = [decoded(words), decoded(words), decoded(words)];
    const common = { printed, ...(misfit && { misfit }) };
    if (letter === "r") replies.push({ ...common, kind: "returned", value: first });
    if (letter === "m" || letter === "w")
      replies.push({ ...common, kind: letter === "m" ? "missing" : "misfit", name: textIn(first) });
    if (letter === "x")
      replies.push({
        ...common,
        kind: "raised",
        types: itemsOf(first).map(textIn),
        message: textIn(second),
        trace: textIn(third),
      });
    misfit = letter === "q" ? textIn(first) : undefined;
    printed = (letter === "q" ? printed : "") + piece.slice(end + 1);
    all += piece.slice(end + 1);
  }
  return { replies, printed: all };
}
