import { posix } from "node:path";
import { shipped } from "../languages/index.js";
import type { Specification } from "../model/assignment.js";
import { Ungradable } from "../model/errors.js";
import type { Source } from "../model/project.js";
import { type Reach, reachOf } from "./reach.js";
import { isHeader } from "./source.js";

export type Expectations = Pick<
  Specification,
  "language" | "languages" | "programName" | "starts" | "provided" | "commands" | "play" | "solutionTexts"
>;

interface Choice {
  /** The files that are still in the running. */
  field: Source[];
  expected: Expectations;
  /** The words of the student's Makefile, package.json and the like. */
  buildWords: string[];
  reach(source: Source): Source[];
}

const testWords = /^(tests?|tester|testing|spec|conftest|autograder?|runtests)$/;
const toolNames = /^(check|grade|setup|tempCodeRunnerFile)$|\.config$/;
const draftWords = /^(old|backup|bak|draft|scratch|unused|broken)$/;
const sideFolder = /(^|\/)(tests?|old|backups?|bak|archive|drafts?|examples?|starter|out|bin|build|dist|target)\//i;

export function plainName(name: string): string {
  return name.replace(/[^\p{L}\d]/gu, "").toLowerCase();
}

/** The words of a file's name, whether it is written as grid_test2, grid.test or GridTest. */
function wordsOf({ stem }: Source): string[] {
  return stem.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
}

function hasHandoutName({ stem }: Source, { expected }: Choice): boolean {
  return expected.programName !== undefined && plainName(stem) === plainName(expected.programName);
}

function starts({ outline }: Source): boolean {
  return outline.traits.has("starts");
}

function readsInput(source: Source, { reach }: Choice): boolean {
  return reach(source).some(({ outline }) => outline.traits.has("reads-input"));
}

function isNamedAsTest(source: Source): boolean {
  return toolNames.test(source.stem) || wordsOf(source).some((word) => testWords.test(word));
}

/**
 * Whether one file is a part of another's program, and not a program that the other merely tries out. Courses often
 * call the file with main a tester, so the name counts against it only if the file that it uses could stand alone.
 */
function isPartOf(part: Source, whole: Source, choice: Choice): boolean {
  const { traits } = whole.outline;
  if (!choice.reach(whole).includes(part) || choice.reach(part).includes(whole) || traits.has("tests")) return false;
  const standsAlone = starts(part) && readsInput(part, choice);
  const isOnTheSide = (isNamedAsTest(whole) || sideFolder.test(whole.path)) && !traits.has("reads-input");
  return !(standsAlone && (isOnTheSide || hasHandoutName(part, choice)));
}

/** What speaks for a file being the one that starts the program, the weightiest first. */
export const entryRules: Record<string, (source: Source, choice: Choice) => boolean> = {
  "it can start": (source) => starts(source) || source.outline.traits.has("may-start"),
  "it is not empty": ({ text }) => text.trim() !== "",
  "it is in an accepted language": ({ language }, { expected }) => expected.languages?.includes(language) ?? true,
  "it is not what a TypeScript compiler left behind": ({ language, stem }, { field }) =>
    !field.some((other) => shipped(other)?.compilesTo === language && other.stem === stem),
  "it uses no test framework": ({ outline }) => !outline.traits.has("tests"),
  "it is not a part of another": (source, choice) => !choice.field.some((other) => isPartOf(source, other, choice)),
  "it reads input": readsInput,
  "it is not named as a test or a tool": (source, choice) => hasHandoutName(source, choice) || !isNamedAsTest(source),
  "it is not in a side folder": ({ path }) => !sideFolder.test(path),
  "it does something": starts,
  "it has the handout's name": hasHandoutName,
  "it is in the handout's language": ({ language }, { expected }) => language === expected.language,
  // These three stand in for a syntax tree, where a language is given by commands.
  "it is called main": ({ stem }, { field }) => field.some(({ commands }) => commands) && plainName(stem) === "main",
  "no other file quotes its name": (source, { field }) =>
    !field.some(
      (other) =>
        other !== source &&
        other.commands &&
        [...other.outline.strings].some((text) => posix.basename(text) === posix.basename(source.path)),
    ),
  "it is not a provided helper": ({ commands, isGiven }) => !(commands && isGiven),
  "a build file names it": ({ path }, { buildWords }) =>
    buildWords.some((word) => word.split(/[/\\]/).at(-1) === path.split("/").at(-1)),
  "it is not named as a draft": (source) => !wordsOf(source).some((word) => draftWords.test(word)),
  "it is the first of identical copies": (source, { field }) =>
    field.find(({ text }) => text === source.text) === source,
};

/** These say nothing of a file that only has to hold functions. */
const aboutStarting = ["it can start", "it is not a part of another", "it reads input", "it does something"];

function narrowed(
  start: Source[],
  rules: (typeof entryRules)[string][],
  sources: Source[],
  expected: Expectations,
  buildWords: string[],
): Source[] {
  const reaches = new Map<Source, Reach>();
  const reach = (source: Source): Source[] => {
    const known = reaches.get(source) ?? reachOf(source, sources);
    reaches.set(source, known);
    return known.sources;
  };
  let field = start;
  for (const rule of rules) {
    const choice = { field, expected, buildWords, reach };
    const left = field.length > 1 ? field.filter((source) => rule(source, choice)) : field;
    if (left.length > 0) field = left;
  }
  return field;
}

/** Picks one of some files that define the same functions. */
export function chooseHolder(
  rivals: Source[],
  sources: Source[],
  expected: Expectations,
  buildWords: string[],
): Source {
  const rules = Object.entries(entryRules).flatMap(([name, rule]) => (aboutStarting.includes(name) ? [] : rule));
  const [holder, ...others] = narrowed(
    rivals,
    [...rules, (source) => !isHeader(source)],
    sources,
    expected,
    buildWords,
  );
  if (holder && others.length === 0) return holder;
  const paths = rivals.slice(0, 5).map(({ path }) => path);
  throw new Ungradable(
    `More than one file has the functions that the tests call: ${paths.join(", ")}. Name the one to grade, or hand in only that one.`,
  );
}

/** Picks the file that starts the student's program. Each rule only narrows the field, and a tie is never guessed. */
export function chooseEntry(
  sources: Source[],
  expected: Expectations,
  buildWords: string[],
  mayStart: (source: Source) => boolean = () => true,
): Source {
  const candidates = sources.filter((source) => !isHeader(source) && mayStart(source));
  const field = narrowed(candidates, Object.values(entryRules), sources, expected, buildWords);
  const [entry] = field;
  if (!entry) throw new Ungradable("There are only header files, and no program. Hand in the source files too.");
  // Where nothing can start there is nothing to guess: the build or the run will say so.
  if (field.length > 1 && starts(entry)) {
    const paths = field.slice(0, 5).map(({ path }) => path);
    throw new Ungradable(
      `More than one file could be the program: ${paths.join(", ")}. Name the one to grade, or hand in only that one.`,
    );
  }
  return entry;
}
