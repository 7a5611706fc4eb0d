// Says which of a suite's tests a command line runs.
import { posix } from "node:path";
import { matchesPattern } from "../../assignment/case-settings.js";
import { fieldsOf } from "../../files/fields.js";
import { textOfFile } from "../../files/text.js";
import type { Listed } from "../suite/list.js";
import { plainCommand, wordsOf } from "./command-line.js";
import type { Files } from "./found.js";

type Test = Listed["found"][number];

const inPythonOrJava =
  /^((\S*python[\d.]* -m )?(pytest|unittest)|(\S+ )?\S*(gradlew?|mvnw?) (\S+ )*?(test|check|verify|package|build))( |$)/;
const inJavaScript = /^((npx |yarn |\S*\/)?(jest|vitest( run)?)|node (\S+ )*?(--test|\S*\/jest(\.js)?))( |$)/;
const nativeFrameworks = ["catch2", "googletest", "doctest"];

/** The values of the flags that take one, and the words that are no flag. */
function argumentsOf(
  words: string[],
  withValue: string[],
): { plain: string[]; valuesOf(...flags: string[]): string[] } {
  const all = words.flatMap(
    (word) =>
      /^(-[^=]+)=(.*)$/s
        .exec(word)
        ?.slice(1)
        .flatMap((part, at) => (at === 0 ? [part] : [`\0${part}`])) ?? word,
  );
  const isValue = (at: number): boolean => all[at]?.startsWith("\0") || withValue.includes(all[at - 1] ?? "");
  return {
    plain: all.filter((word, at) => !word.startsWith("-") && !isValue(at)),
    valuesOf: (...flags) =>
      all.flatMap((word, at) => (flags.includes(all[at - 1] ?? "") ? word.replace("\0", "") : [])),
  };
}

/** pytest's -k and -m, as far as they need no brackets. */
function hasKeywords(text: string, expression: string): boolean {
  const holds = (term: string): boolean =>
    term.startsWith("not ") ? !holds(term.slice(4)) : text.toLowerCase().includes(term.trim());
  return expression
    .toLowerCase()
    .split(" or ")
    .some((choice) => choice.split(" and ").every(holds));
}

/** By a folder, a file, a class, a method, or the words after -k. */
function byNames(words: string[], tests: Test[]): Test[] {
  const { plain, valuesOf } = argumentsOf(words, ["-k", "-m", "-p", "-o", "-W", "-f", "-t", "--tests", "--tb"]);
  const partsOf = (text: string): string[] =>
    text
      .replace(/\.(py|java)\b/, "")
      .split(/::|[./#$]/)
      .filter(Boolean);
  const selectors = [...plain.filter((word) => word !== "discover"), ...valuesOf("--tests", "-Dtest")]
    .flatMap((word) => word.split(","))
    .map(partsOf);
  const isIn = (parts: string[], wanted: string): boolean =>
    wanted.split("+").some((each) => parts.some((part) => matchesPattern(part, each)));
  return tests.filter(({ path, name, tags = "" }) => {
    const parts = [...partsOf(`${path}/${name}`), tags.split(" ")[0]?.split("::").at(-1) ?? ""];
    const isNamed = selectors.length === 0 || selectors.some((wanted) => wanted.every((part) => isIn(parts, part)));
    return (
      isNamed &&
      valuesOf("-k", "-m").every((keywords) => hasKeywords(`${posix.basename(path)} ${name} ${tags}`, keywords))
    );
  });
}

function byPatterns(words: string[], tests: Test[]): Test[] {
  const titleFlags = ["-t", "--testNamePattern", "--test-name-pattern"];
  const { plain, valuesOf } = argumentsOf(words, [...titleFlags, "--config", "-c", "--reporter", "--testPathPattern"]);
  const fits = (text: string, patterns: string[]): boolean =>
    patterns.length === 0 ||
    patterns.some((pattern) =>
      new RegExp(pattern.replace(/^\.\//, "").replace(/(?<!\.)\*+\/?/g, ".*"), "i").test(text),
    );
  const paths = [...plain, ...valuesOf("--testPathPattern", "--testPathPatterns")];
  return tests.filter(
    ({ path, title }) => fits(path, paths) && fits(title.replaceAll(" > ", " "), valuesOf(...titleFlags)),
  );
}

function byFilters(program: string, words: string[], tests: Test[]): Test[] {
  const { plain, valuesOf } = argumentsOf(words, ["-r", "-o", "-d", "--test-dir", "-C"]);
  const filters = [...plain, ...valuesOf("--gtest_filter", "-tc", "--test-case")].flatMap((filter) =>
    filter.split(/[:,]/),
  );
  const own = tests.filter(({ path }) => posix.parse(path).name === posix.parse(program).name);
  const fits = ({ name, title, tags = "" }: Test, filter: string): boolean =>
    filter.match(/\[.*?\]/g)?.every((tag) => tags.includes(tag)) ??
    [name, title, title.split(" > ").at(-1) ?? ""].some((each) => matchesPattern(each, filter));
  return (own.length > 0 ? own : tests).filter(
    (test) => filters.length === 0 || filters.some((filter) => fits(test, filter)),
  );
}

/** `npm test` stands for its script. */
function withScript(words: string[], files: Files): string[] {
  const [tool = "", ...rest] = words.filter((word) => word !== "--");
  if (!/^(npm|yarn|pnpm)$/.test(tool)) return words;
  const [name = "", ...more] = rest[0] === "run" ? rest.slice(1) : rest;
  const { scripts } = fieldsOf(JSON.parse(textOfFile(files["package.json"] ?? Buffer.from("{}"))));
  const script = String(fieldsOf(scripts)[name === "t" ? "test" : name] ?? "").replace(/^(cross-env )?(\w+=\S+ )+/, "");
  return [...(wordsOf(script) ?? []), ...more];
}

/** Undefined if the command runs no framework. `judgesOutput` says that it is tested by what it prints. */
export function pickedBy(line: string, judgesOutput: boolean, tests: Test[], files: Files): Test[] | undefined {
  const words = withScript(wordsOf(line) ?? [], files);
  const after = (runner: RegExp): string[] | undefined => {
    const [start] = runner.exec(words.join(" ")) ?? [];
    return start === undefined ? undefined : words.slice(start.trim().split(" ").length);
  };
  const [names, patterns, command] = [after(inPythonOrJava), after(inJavaScript), plainCommand(line)];
  if (names) return byNames([...words.filter((word) => word.startsWith("-Dtest=")), ...names], tests);
  if (patterns) return byPatterns(patterns, tests);
  const ofFile = tests.filter(({ path }) => posix.basename(path) === posix.basename(command?.target ?? ""));
  if (ofFile.length > 0) return byNames(command?.args ?? [], ofFile);
  const native = tests.filter(({ framework }) => nativeFrameworks.includes(framework));
  const [program = "", ...rest] = words;
  if (native.length === 0 || (judgesOutput && !/test/i.test(program))) return undefined;
  if (program === "make" || program === "ctest") return byFilters(rest.at(-1) ?? "", [], native);
  return command && byFilters(program, rest, native);
}
