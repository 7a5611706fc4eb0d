// A file of calls has the form of Python's doctest, except that an empty line ends a test.
import type { Expression, Statement, Step } from "../model/calls.js";
import { UsageError } from "../model/errors.js";
import { linesOf, textOf } from "../model/transcript.js";
import { isClosed, parseStatement, parseValue } from "./parse.js";
import { isValue, partsOf } from "./values.js";

export interface CallTest {
  /** From a line `# name: NAME` above it. */
  name?: string;
  line: number;
  steps: Step[];
  /** For each step: the lines of the file that its answer takes, counted from 0, and their indentation. */
  places: { start: number; end: number; indent: string }[];
}

export const tracebackLine = "Traceback (most recent call last):";
const emptyLine = "<BLANKLINE>";

/** A test may look at a result through these, and then only Python can run it. */
const builtIns = new Set(
  `abs all any bool callable chr dict dir divmod enumerate filter float format frozenset getattr hasattr hash id int
  isinstance issubclass iter len list map max min next open ord pow print range repr reversed round set sorted str sum
  tuple type zip`.split(/\s+/),
);
const standardModules =
  /^(array|bisect|collections|copy|dataclasses|datetime|decimal|enum|fractions|functools|heapq|inspect|io|itertools|json|math|numpy|operator|os|pandas|pathlib|pprint|random|re|statistics|string|sys|textwrap|time|typing)\b/;

export function hasCalls(text: string): boolean {
  return /^\s*>>>\s/m.test(text);
}

/** A statement with the lines under it. */
export function stepOf(statement: Statement, lines: string[]): Step {
  const plain = lines.map((line) => (line.trim() === emptyLine ? "" : line));
  const answer = textOf(plain);
  const traceback = plain.findIndex((line) => /^Traceback\s+\((most|innermost)\s.*\):/.test(line));
  if (traceback >= 0) {
    const raises = plain
      .slice(traceback + 1)
      .flatMap((line) => /^(?:\w+\.)*([\p{L}_][\w:]*?)(?::(?!:)|\s*$)/u.exec(line)?.[1] ?? []);
    return { ...statement, answer, printed: textOf(plain.slice(0, traceback)), raises: raises[0] ?? "Exception" };
  }
  // A long value may be laid out over several lines, and an assignment shows none.
  const starts = statement.variable ? [] : [0, plain.length - 1];
  const start = starts.find((at) => parseValue(plain.slice(at).join("\n")));
  const value = start === undefined ? undefined : parseValue(plain.slice(start).join("\n"));
  return { ...statement, answer, printed: textOf(plain.slice(0, start)), ...(value && { value }) };
}

/** The names that a statement calls, whether or not it is plain. */
export function namesCalledIn({ expression }: Statement): string[] {
  if (expression.kind !== "python")
    return partsOf(expression).flatMap((part) => (part.kind === "call" && !part.target ? part.name : []));
  const bare = expression.code.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, "");
  return [...bare.matchAll(/(?<![\w.]|def )([\p{L}_]\w*)\(/gu)].flatMap(([, name = ""]) =>
    builtIns.has(name) ? [] : name,
  );
}

const variablesIn = (expression: Expression): string[] =>
  partsOf(expression).flatMap((part) => (part.kind === "variable" ? part.name : []));

/** Leaves to Python each statement that needs a built-in function, a module, or what such a statement has made. */
function withPythonMarked(steps: Step[]): Step[] {
  const known = new Set<string>();
  // An exercise may be to write sum.
  const callsOwn = steps.flatMap(namesCalledIn).some((name) => !builtIns.has(name));
  return steps.map((step) => {
    const { source, variable, expression, ...rest } = step;
    const isPython =
      variablesIn(expression).some((name) => !known.has(name)) ||
      (callsOwn && expression.kind !== "python" && namesCalledIn(step).some((name) => builtIns.has(name)));
    if (variable) known.add(variable);
    return isPython ? { ...rest, source, expression: { kind: "python", code: source } } : step;
  });
}

/** The steps of one test, from its statements and the lines under each. */
export function stepsOf(pairs: [source: string, answer: string[]][]): Step[] {
  return withPythonMarked(pairs.map(([source, answer]) => stepOf(parseStatement(source), answer)));
}

interface Entry {
  source: string;
  answer: string[];
  line: number;
  place: CallTest["places"][number];
}

function blocksIn(lines: string[]): { name?: string; entries: Entry[] }[] {
  const blocks: ReturnType<typeof blocksIn> = [];
  let last: Entry | undefined;
  for (const [at, line] of lines.entries()) {
    const [, indent = "", source] = /^(\s*)>>>\s*(.*)/.exec(line) ?? [];
    const rest = line.startsWith(last?.place.indent ?? "") ? line.slice(last?.place.indent.length) : line.trimStart();
    if (source !== undefined) {
      if (!last) blocks.push({ name: /^\s*#\s*name:\s*(.*\S)/.exec(lines[at - 1] ?? "")?.[1], entries: [] });
      last = { source, answer: [], line: at + 1, place: { start: at + 1, end: at + 1, indent } };
      blocks.at(-1)?.entries.push(last);
    } else if (line.trim() === "") {
      last = undefined;
    } else if (last) {
      const goesOn = last.answer.length === 0 && /^\.\.\.( |$)/.test(rest);
      if (goesOn) last.source += `\n${rest.slice(4)}`;
      else last.answer.push(rest.trimEnd());
      last.place = { ...last.place, start: goesOn ? at + 1 : last.place.start, end: at + 1 };
    }
  }
  return blocks;
}

/** The tests in a file. `file` is what an error calls it. */
export function readCalls(text: string, file: string): CallTest[] {
  const tests: CallTest[] = [];
  const [imports, ownModules, earlier] = [[] as Entry[], [] as string[], new Set<string>()];
  const fault = ({ line }: Entry, message: string): Error => new UsageError(`${file}:${line}: ${message}.`);
  for (const block of blocksIn(text.split("\n"))) {
    const entries: Entry[] = [];
    for (const entry of block.entries) {
      const source = entry.source.trim();
      const [, module, alias] = /^(?:from|import)\s+([\w.]+)(?:\s+as\s+(\w+))?/.exec(source) ?? [];
      // The student's own file is found whatever it is called, so its import and its name are dropped.
      if (module && !standardModules.test(module) && source.startsWith("import")) ownModules.push(alias ?? module);
      if (module && standardModules.test(module) && !imports.some((each) => each.source === entry.source))
        imports.push(entry);
      if (module || /^(#|$)|#\s*doctest:.*\+SKIP/.test(source)) continue;
      if (!isClosed(source))
        throw fault(
          entry,
          `a bracket or a quotation mark is not closed${/[‘’“”]/.test(source) ? ", or is a curly one" : ""}`,
        );
      if (/[‘’“”]/.test(source.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*/g, "")))
        throw fault(entry, "it has curly quotation marks, as a word processor makes them; type straight ones");
      if (/#\s*doctest:.*\+ELLIPSIS/.test(source))
        throw fault(entry, "ELLIPSIS is not supported; write the whole value");
      const isOwn = (all: string, name?: string): string => (name && ownModules.includes(name) ? "" : all);
      entries.push({
        ...entry,
        source: source.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.])(\w+)\./g, isOwn),
      });
    }
    const [first] = entries;
    if (!first) continue;
    const own = entries.map(({ source }) => parseStatement(source));
    const isSet = (name: string): boolean =>
      entries.some(({ source }) => new RegExp(`\\b${name}\\b[\\w, ]*(=(?!=)| in )`).test(source));
    for (const [at, { expression }] of own.entries()) {
      const stale = variablesIn(expression).find((name) => earlier.has(name) && !isSet(name));
      if (stale)
        throw fault(
          entries[at] ?? first,
          `${stale} was set in an earlier test, and each test starts afresh; take out the empty line between them, or set it again`,
        );
    }
    for (const { variable } of own) if (variable) earlier.add(variable);
    if (entries.every(({ answer }) => answer.length === 0) && own.every(({ expression }) => isValue(expression)))
      continue;
    const needs = ({ source }: Entry): boolean =>
      source.includes("*") ||
      (source.replace(/^.*\b(import|as)\b/, "").match(/\w+/g) ?? []).some((name) =>
        entries.some((each) => each.source.includes(name)),
      );
    const all = [...imports.filter(needs), ...entries];
    const steps = stepsOf(all.map(({ source, answer }) => [source, answer]));
    tests.push({ name: block.name, line: first.line, steps, places: all.map(({ place }) => place) });
  }
  return tests;
}

/** The lines of an answer, as a file must have them. */
export function answerLines(answer: string): string[] {
  return linesOf(answer).map((line) => line.trimEnd() || emptyLine);
}

/** One test, as `readCalls` would read it. */
export function callsText(steps: Pick<Step, "source" | "answer">[], name?: string): string {
  return textOf([
    ...(name === undefined ? [] : [`# name: ${name}`]),
    ...steps.flatMap(({ source, answer }) => [`>>> ${source.replaceAll("\n", "\n... ")}`, ...answerLines(answer)]),
  ]);
}
