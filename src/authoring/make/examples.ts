// What an assignment starts from: the instructor's examples, those in the solution's docstrings, and its types.
import { readFileSync, statSync } from "node:fs";
import { subjectOf } from "../../assignment/calls.js";
import { hasCalls, namesCalledIn, readCalls, stepsOf } from "../../calls/doctest.js";
import { signatureFor } from "../../calls/notation.js";
import { parseValue } from "../../calls/parse.js";
import { plainName } from "../../calls/values.js";
import { callsIn, rewritten } from "../../derive/domains/calls.js";
import { textOfFile } from "../../files/text.js";
import type { Expression, Signature, Statement, Step } from "../../model/calls.js";
import { UsageError } from "../../model/errors.js";
import { handedIn, type Source } from "../../model/project.js";
import { linesOf } from "../../model/transcript.js";
import { argumentsFor } from "./annotations.js";

export interface FunctionExamples {
  kind: "functions";
  given: Step[][];
  /** Made from types, for the functions and methods that no example calls. Each has several, since an assertion may refuse one. */
  guessed: Statement[][][];
  /** Why some of the solution's functions are not tested. */
  untested: string[];
}

export interface TypedExamples {
  kind: "console";
  inputs: string[][];
  /** Each is a file that ends without a line break. */
  areUnterminated: boolean;
}

export type Examples = FunctionExamples | TypedExamples;

const variants = 6;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The tests in an example, if it is calls of the solution's functions. Within quotation marks, `\n` is Python's own. */
function testsIn(text: string, name: string, isDefined: (name: string) => boolean): Step[][] | undefined {
  const lines = text.replace(/"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|\\n|; */g, (found) =>
    /^["']/.test(found) ? found : "\n",
  );
  const asDoctest = (line: string): string => {
    const [, call, value = ""] = /^(.*\))\s*(?:==|->|=>)\s*(.+)$/.exec(line) ?? [];
    return call && parseValue(value) ? `>>> ${call}\n${value}` : line.trim() === "" ? "" : `>>> ${line}`;
  };
  const isCall = (line: string): boolean =>
    stepsOf([[line.replace(/^\s*>>> /, "").replace(/\s*(->|=>).*/, ""), []]])
      .flatMap(namesCalledIn)
      .some(isDefined);
  if (!linesOf(lines).some(isCall)) return undefined;
  const tests = readCalls(hasCalls(lines) ? lines : linesOf(lines).map(asDoctest).join("\n"), name).map(
    ({ steps }) => steps,
  );
  // Calls that share no variable are each a test.
  return tests.flatMap((steps) =>
    steps.every(({ variable, expression }) => !variable && expression.kind === "call")
      ? steps.map((step) => [step])
      : [steps],
  );
}

function docstringTests(sources: Source[]): Step[][] {
  return sources.flatMap((source) => {
    const texts = source.text.match(/"""[\s\S]*?"""|'''[\s\S]*?'''/g)?.map((each) => each.slice(3, -3)) ?? [];
    // In a docstring the tests share their variables, whatever lies between them.
    const joined = (text: string): string =>
      />>> \w+ = /.test(text)
        ? (text.match(/^\s*>>> .*(\n[ \t]*\S.*)*/gm) ?? []).map((each) => each.replace(/^\s*\n/, "")).join("\n")
        : text.replace(/\n(?=\s*>>> )/g, "\n\n");
    return texts
      .filter(hasCalls)
      .flatMap((text) => readCalls(joined(text), `a docstring in ${handedIn(source).path}`).map(({ steps }) => steps));
  });
}

/** A function that another uses may be the solution's own affair, which no student need have. */
function isHelper(own: Signature, signatures: Signature[], sources: Source[]): boolean {
  return signatures.some((other) => {
    const text =
      sources.find((source) => handedIn(source).path === other.file)?.text.slice(other.start, other.end) ?? "";
    const isElsewhere = other.name !== own.name && other.name !== "main" && !other.isConstructor;
    return (
      isElsewhere && new RegExp(`\\b${own.name}\\b(?! *[=:])`).test(text.replace(/"""[\s\S]*?"""|(#|\/\/ ).*/g, ""))
    );
  });
}

function guessesFor(
  signatures: Signature[],
  given: Step[][],
  sources: Source[],
): Pick<FunctionExamples, "guessed" | "untested"> {
  const calls = given.flatMap(callsIn);
  const called = new Set([...calls.map(({ name }) => name), ...given.flat().flatMap(namesCalledIn)].map(plainName));
  const hasMethods = (name: string): boolean => signatures.some((each) => each.owner === name && !each.isStatic);
  const isOpen = (each: Signature): boolean =>
    !each.isPrivate &&
    !/^(main|toString|equals|hashCode|operator.*|~.*)$/.test(each.name) &&
    !called.has(plainName(each.name));
  const found: ReturnType<typeof guessesFor> = { guessed: [], untested: [] };
  const call = (signature: Signature, variant: number, target?: Expression): Expression | undefined => {
    const args = argumentsFor(signature, variant);
    return args && { kind: "call", name: signature.name, args, ...(target && { target }) };
  };
  const makingOf = (name: string, variant: number): Omit<Statement, "source"> | undefined => {
    const own = given.flat().find((step) => step.variable && plainName(subjectOf([step])) === plainName(name));
    const start = signatures.find((each) => each.isConstructor && each.name === name);
    const expression = start && call(start, variant);
    return own ?? (expression && { variable: name.charAt(0).toLowerCase() + name.slice(1), expression });
  };
  for (const signature of new Map(
    signatures
      .filter((each) => isOpen(each) && !each.isConstructor)
      .map((each) => [`${each.owner} ${each.name}`, each]),
  ).values()) {
    const { name, owner = "", isStatic } = signature;
    const isMethod = !isStatic && hasMethods(owner);
    // A class that the examples do not use is tested only where there are no examples at all.
    if (isMethod && given.length > 0 && !called.has(plainName(owner))) continue;
    if (isHelper(signature, signatures, sources) && (!isMethod || given.length > 0)) {
      found.untested.push(`${name} is taken for a helper, since another function uses it`);
      continue;
    }
    const tests = Array.from({ length: variants }, (_, variant) => {
      const making = isMethod ? makingOf(owner, variant) : undefined;
      const expression = call(
        signature,
        variant,
        making?.variable ? { kind: "variable", name: making.variable } : undefined,
      );
      return expression && (making || !isMethod) ? [rewritten([...(making ? [making] : []), { expression }])] : [];
    }).flat();
    if (tests.length > 0 && (isMethod || signature.parameters.length > 0)) found.guessed.push(tests);
    else found.untested.push(`${name} has no example, and no types to go by`);
  }
  return found;
}

export function examplesOf(texts: string[], sources: Source[], signatures: Signature[]): Examples {
  // A syntax error may hide a definition, and the build will say so.
  const isDefined = (name: string): boolean =>
    !!signatureFor(name, 0, signatures) ||
    sources.some(({ outline }) => outline.traits.has("has-syntax-errors") && outline.names.has(name));
  const read = texts.map((given) => {
    const text = isFile(given) ? textOfFile(readFileSync(given)) : given;
    const tests = testsIn(text, isFile(given) ? given : "the example", isDefined);
    const isUnterminated = isFile(given) && !text.endsWith("\n");
    return { given, tests, isUnterminated, input: linesOf(isFile(given) ? text : text.replaceAll("\\n", "\n")) };
  });
  const readsInput = sources.some(({ outline }) => outline.traits.has("reads-input"));
  const typed = read.filter(({ tests }) => !tests);
  const [stray] = typed;
  if (stray && (typed.length < read.length || !readsInput)) {
    const names = signatures.filter(({ name, isPrivate }) => name !== "main" && !isPrivate).map(({ name }) => name);
    const why =
      /^\S+\.(txt|in)$/.test(stray.given) && !isFile(stray.given)
        ? "There is no such file."
        : readsInput
          ? "The other examples are calls."
          : "The solution reads no input.";
    throw new UsageError(
      `The example ${JSON.stringify(stray.given)} calls none of the solution's functions (${[...new Set(names)].join(", ") || "it has none"}). ${why}`,
    );
  }
  const areUnterminated = typed.every(({ isUnterminated }) => isUnterminated);
  if (stray) return { kind: "console", inputs: typed.map(({ input }) => input), areUnterminated };
  const given = [...read.flatMap(({ tests = [] }) => tests), ...docstringTests(sources)];
  const isProgram = readsInput && !sources.some(({ text }) => /__name__|require\.main/.test(text));
  const guesses = guessesFor(signatures, given, sources);
  if (given.length > 0 || (guesses.guessed.length > 0 && !isProgram)) return { kind: "functions", given, ...guesses };
  const [first] = signatures.filter(({ name, isConstructor }) => name !== "main" && !isConstructor);
  const asCall =
    first &&
    `--example "${first.name}(${first.parameters.map(({ name }) => name.toUpperCase()).join(", ")})" with values for those`;
  const ways = [
    ...(readsInput || !first ? ['--example "3\\n4 1 7\\n" with what is typed'] : []),
    ...(asCall ? [asCall] : []),
  ];
  throw new UsageError(
    `The solution does not show what its inputs are like, so an example is needed. Add ${ways.join(", or ")}.`,
  );
}
