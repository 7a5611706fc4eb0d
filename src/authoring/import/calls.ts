// Files of calls in doctest's form, and pairs of files of which one holds a call and the other its value.
import { posix } from "node:path";
import { refusalsOf } from "../../assignment/calls.js";
import { callsText, hasCalls, readCalls, stepsOf } from "../../calls/doctest.js";
import { written } from "../../calls/notation.js";
import { parseStatement, parseValue } from "../../calls/parse.js";
import { calleeOf, plainName, text } from "../../calls/values.js";
import { byName } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { isSource, nameOf } from "../../languages/index.js";
import type { Step } from "../../model/calls.js";
import { isHiddenName } from "../../model/case.js";
import { groupBy } from "../../model/group-by.js";
import { languageIds } from "../../model/language.js";
import { linesOf } from "../../model/transcript.js";
import type { Files } from "./found.js";

export interface FoundCalls {
  /** The files of calls, by their paths in the assignment. */
  files: Files;
  /** The files that they were made of. */
  paths: string[];
}

interface Pair {
  paths: [input: string, output: string];
  call: string;
  value: string;
}

const outputWords: Record<string, string[]> = { input: ["output", "expected", "answer"], in: ["out", "ans"] };

function pairsIn(files: Files): Pair[] {
  const textAt = (path: string): string => textOfFile(files[path] ?? Buffer.of()).trimEnd();
  const byPath = new Map(Object.keys(files).map((path) => [path.toLowerCase(), path]));
  return Object.keys(files)
    .sort(byName)
    .flatMap((input): Pair | [] => {
      const others = [0, 1, 2].map((choice) =>
        input
          .toLowerCase()
          .replace(/(?<![a-z])in(put)?(?=s?(?![a-z]))/g, (word) => outputWords[word]?.[choice] ?? word),
      );
      const output = others.flatMap((other) => byPath.get(other) ?? []).find((path) => path !== input);
      return output && !isSource(input)
        ? { paths: [input, output], call: textAt(input).trim(), value: textAt(output) }
        : [];
    });
}

/** `solution` is its text. A program may well be asked to read "twice(4)", so a solution must have such a function. */
function isCall({ call }: Pair, solution: string): boolean {
  const { expression } = parseStatement(call);
  const name = /^([\p{L}_]\w*)\(.*\)$/su.exec(call)?.[1];
  if (!name || (expression.kind === "python" && call.includes("\n"))) return false;
  const declared = [...solution.replace(/"[^"\n]*"|'[^'\n]*'/g, "").matchAll(/(?<![.\w])(\w+)\s*[(=:]/g)].map(
    ([, each = ""]) => plainName(each),
  );
  return solution === "" || declared.includes(plainName(name));
}

/** An output file has a text as print shows it, without its quotation marks. */
function testsOf(pairs: Pair[], solution: string): Step[][] {
  const onlyPrints = solution !== "" && !/\breturn\s+[^\s;0]|=>/.test(solution);
  const byFunction = groupBy(pairs, ({ call }) => calleeOf(parseStatement(call)));
  return pairs.map(({ call, value }) => {
    const isText =
      !onlyPrints &&
      byFunction.get(calleeOf(parseStatement(call)))?.some((each) => each.value !== "" && !parseValue(each.value));
    return stepsOf([[call, isText && value !== "None" ? [written(text(value))] : linesOf(value)]]);
  });
}

export function callsAmong(all: Files, solution: string, takesPairs: boolean): FoundCalls {
  const pairs = pairsIn(all);
  const found: FoundCalls = { files: {}, paths: [] };
  for (const [path, bytes] of Object.entries(all)) {
    // A transcript of Python's own prompt may be a program's expected output.
    const isOther =
      isSource(path) ||
      /\.(out|ans|in|stdin)$/i.test(path) ||
      /readme|handout/i.test(path) ||
      pairs.some(({ paths }) => paths.includes(path));
    if (isOther || !hasCalls(textOfFile(bytes)) || readCalls(textOfFile(bytes), path).length === 0) continue;
    const name =
      isHiddenName(path) === isHiddenName(posix.basename(path)) && !found.files[posix.basename(path)]
        ? posix.basename(path)
        : path.replaceAll("/", "-");
    found.files[name] = Buffer.from(textOfFile(bytes));
    found.paths.push(path);
  }
  if (!takesPairs || pairs.length === 0 || !pairs.every((pair) => isCall(pair, solution))) return found;
  const tests = testsOf(pairs, solution);
  for (const isHidden of [false, true]) {
    const own = tests.filter((_, at) => isHiddenName(pairs[at]?.paths[0] ?? "") === isHidden);
    const name = `${isHidden ? "hidden-" : ""}calls${found.paths.length > 0 ? "-of-pairs" : ""}.txt`;
    if (own.length > 0) found.files[name] = Buffer.from(own.map((steps) => callsText(steps)).join("\n"));
  }
  return { ...found, paths: [...found.paths, ...pairs.flatMap(({ paths }) => paths)] };
}

/** Which languages can take some tests, and why each of the others cannot. */
export function languagesWords(tests: { steps: Step[] }[]): string {
  const refusals = refusalsOf(tests);
  const able = languageIds.filter((id) => !refusals.has(id)).map(nameOf);
  const refused = [...groupBy(refusals, ([, { step, why }]) => `${why}: ${step.source.slice(0, 60)}`)].map(
    ([why, some]) => ` Not ${some.map(([id]) => nameOf(id)).join(", ")}, since ${why}.`,
  );
  return `The calls can test ${able.join(", ")}.${refused.join("")}`;
}
