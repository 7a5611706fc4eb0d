// A run shows where a program waits, so its prompts can be told from its answers however they are worded.
import { numberInText } from "../../../compare/numbers.js";
import { splitAtPrompt } from "../../../compare/prompts.js";
import { withoutSpace } from "../../../compare/text.js";
import { tokensOf } from "../../../compare/tokens.js";
import { groupBy } from "../../../model/group-by.js";
import type { Rule } from "../learn.js";
import type { Output, Texts } from "../outputs.js";
import { twoTests } from "./form.js";
import { saysTheOpposite } from "./meaning.js";
import { wording } from "./wording.js";

/** One read, as the program's run alone shows it. */
interface Read {
  index: number;
  /** Its prompt, which may be empty, and what it printed before that. */
  own: string;
  before: string;
  /** The expected prompt of the read before, and what was typed there. */
  lastPrompt: string;
  lastTyped: string;
}

/** A read with the prompt that is expected in its place. */
interface Pair extends Read {
  right: string;
  hidden: boolean;
}

/** One prompt of the program's, and what takes its place. Like any rule, it is applied with no look at the expected text. */
export interface Rewording {
  rule: Rule;
  /** The expected prompt for a read, if this is about that read. */
  promptFor(read: Read): string | undefined;
}

const aside = String.raw`\([^()\n]*\)|\[[^[\]\n]*\]`;
const nextPrompt = new RegExp(String.raw`^\s*(?:${aside}|[^\n:?>([])*[:?>]+(?: *(?:${aside}):?)?(?: *\$(?= ))? *\n?`);
const [longestPrompt, maxReads] = [300, 200];

const shapeOf = (text: string): string => withoutSpace(text.replace(numberInText, "#"));
const firstNumberIn = (text: string): number => Number(/\d+/.exec(text)?.[0]);

/** The reads of a run in order. `promptOf` gives each its expected prompt. */
function walk({ pieces, input }: Texts, promptOf: (read: Read) => string): void {
  const typed = input.split("\n");
  let lastPrompt = "";
  for (const [index, piece] of pieces.slice(0, -1).entries()) {
    const [before, own] = splitAtPrompt(piece);
    lastPrompt = promptOf({ index, own, before, lastPrompt, lastTyped: typed[index - 1] ?? "" });
  }
}

/** Goes through the expected text a line for each of the program's lines, and takes a prompt at each read. */
function pairsIn(output: Output): Pair[] {
  const { pieces, expected, observation } = output;
  const bodies = pieces.map((piece, at) => (at < pieces.length - 1 ? splitAtPrompt(piece)[0] : piece));
  const pairs: Pair[] = [];
  let rest = expected;
  walk({ ...output, pieces: pieces.slice(0, maxReads) }, (read) => {
    for (const line of read.before.split("\n")) if (line.trim() !== "") rest = rest.replace(/^\s*.*\n?/, "");
    const [found = ""] = nextPrompt.exec(rest.slice(0, longestPrompt)) ?? [];
    const next = bodies.slice(read.index + 1).find((text) => text.trim() !== "") ?? "";
    const isLabel = shapeOf(next).toLowerCase().startsWith(shapeOf(found).toLowerCase());
    const right = isLabel ? "" : found;
    rest = rest.slice(right.length);
    pairs.push({ ...read, right, hidden: observation.kase.hidden });
    return right;
  });
  return pairs;
}

/** The one rewording that holds for all of some pairs. A number in it is fixed, or the program's own, or counts the reads. */
function rewordingOf(pairs: Pair[], isAbout: (read: Read) => boolean): Rewording | undefined {
  const [first] = pairs;
  if (!first) return undefined;
  const { own, right, index, hidden } = first;
  const withNumber = (number: number): string => right.replace(/\d+/, String(number));
  const fillings: ((read: Read) => string)[] = [
    () => right,
    (read) => withNumber(firstNumberIn(read.own)),
    (read) => withNumber(firstNumberIn(right) + read.index - index),
  ];
  const fill = fillings.find((each) => pairs.every((pair) => withoutSpace(each(pair)) === withoutSpace(pair.right)));
  const [from = [], to = []] = [own, right].map((text) => tokensOf(text, { mode: "default" }));
  return (
    fill && {
      rule: { from, to, form: wording, isPublic: !hidden },
      promptFor: (read) => (isAbout(read) ? fill(read) : undefined),
    }
  );
}

/**
 * One prompt may stand for several, as an empty one does. These tell its reads apart, the coarsest first. What was typed
 * could as well teach an answer by heart, so that must hold more than once.
 */
const clues: { of(read: Read): string; timesNeeded: number }[] = [
  { of: ({ own }) => shapeOf(own), timesNeeded: 1 },
  { of: ({ lastPrompt }) => shapeOf(lastPrompt), timesNeeded: 1 },
  { of: ({ before }) => String(before.trim() === ""), timesNeeded: 1 },
  { of: ({ lastTyped }) => lastTyped, timesNeeded: twoTests },
];

function rewordingsOf(pairs: Pair[], [clue, ...finer]: typeof clues, isAbout: (read: Read) => boolean): Rewording[] {
  if (!clue) return [];
  return [...groupBy(pairs, clue.of)].flatMap(([key, alike]) => {
    const isAlike = (read: Read): boolean => isAbout(read) && clue.of(read) === key;
    const whole = alike.length >= clue.timesNeeded && rewordingOf(alike, isAlike);
    return whole || rewordingsOf(alike, finer, isAlike);
  });
}

/** How a program words the prompts that are expected of it, in tests of which the visible ones come first. */
export function learnPrompts(outputs: Output[]): Rewording[] {
  const pairs = outputs.flatMap(pairsIn);
  const expected = new Set(pairs.flatMap(({ right }) => shapeOf(right) || []));
  // Values that are printed on one line between reads are no prompts.
  const printsValues = pairs.some(({ own }) => /\d/.test(own) && !/\p{L}/u.test(own));
  if (expected.size === 0 || printsValues || outputs.length < twoTests) return [];
  // One expected prompt in the place of another asks for the wrong thing.
  const reworded = pairs.filter(({ own }) => !expected.has(shapeOf(own)));
  const rewordings = rewordingsOf(reworded, clues, () => true).filter(({ rule }) => !saysTheOpposite(rule));
  // Reads that are alike in all of that differ in their place, where every test has the same prompt.
  const byPlace = [...groupBy(reworded, ({ index }) => index)].flatMap(([index, alike]) => {
    const isOpen =
      alike.length === outputs.length &&
      alike.some((pair) => !rewordings.some((each) => each.promptFor(pair) !== undefined));
    const isAlike = (read: Read): boolean => read.index === index && shapeOf(read.own) === shapeOf(alike[0]?.own ?? "");
    return (isOpen && rewordingOf(alike, isAlike)) || [];
  });
  return [...rewordings, ...byPlace.filter(({ rule }) => !saysTheOpposite(rule))];
}

/** An output with the expected prompts in place of its own, and the rules that changed something. */
export function withPrompts(texts: Texts, rewordings: Rewording[]): { text: string; rules: Rule[] } {
  const rules = new Set<Rule>();
  let text = "";
  walk(texts, (read) => {
    const rewording = rewordings.find(({ promptFor }) => promptFor(read) !== undefined);
    const right = rewording?.promptFor(read) ?? read.own;
    if (rewording && withoutSpace(right) !== withoutSpace(read.own)) rules.add(rewording.rule);
    text += read.before + right;
    return right;
  });
  return { text: text + texts.pieces.at(-1), rules: [...rules] };
}
