// A run shows where a program waits, so its prompts can be told from its answers however they are worded.
import { numberInText } from "../../../compare/numbers.js";
import { splitAtPrompt } from "../../../compare/prompts.js";
import { withoutSpace } from "../../../compare/text.js";
import { tokensOf } from "../../../compare/tokens.js";
import { groupBy } from "../../../model/group-by.js";
import type { Rule } from "../learn.js";
import type { Output } from "../outputs.js";
import { twoTests } from "./form.js";
import { saysTheOpposite } from "./meaning.js";
import { wording } from "./wording.js";

/** The program's prompt before one read, and the expected one in that place. Either may be empty. */
interface Pair {
  read: number;
  own: string;
  right: string;
  hidden: boolean;
}

/** One prompt of the program's, and what takes its place. Like any rule, it is applied with no look at the expected text. */
export interface Rewording {
  rule: Rule;
  /** The expected prompt for a read, if this is about that read. */
  promptFor(own: string, read: number): string | undefined;
}

const aside = String.raw`\([^()\n]*\)|\[[^[\]\n]*\]`;
const nextPrompt = new RegExp(String.raw`^\s*(?:${aside}|[^\n:?>([])*[:?>]+(?: *(?:${aside}):?)?(?: *\$(?= ))? *\n?`);
const [longestPrompt, maxReads] = [300, 200];

const shapeOf = (text: string): string => withoutSpace(text.replace(numberInText, "#"));
const firstNumberIn = (text: string): number => Number(/\d+/.exec(text)?.[0]);

/** Walks through the expected text a line for each of the program's lines, and takes a prompt at each read. */
function pairsIn({ pieces, expected, observation }: Output): Pair[] {
  const parts = pieces.map((piece, at) => (at < pieces.length - 1 ? splitAtPrompt(piece) : [piece, ""]));
  let rest = expected;
  return parts.slice(0, Math.min(maxReads, parts.length - 1)).map(([before = "", own = ""], read) => {
    for (const line of before.split("\n")) if (line.trim() !== "") rest = rest.replace(/^\s*.*\n?/, "");
    const [found = ""] = nextPrompt.exec(rest.slice(0, longestPrompt)) ?? [];
    const [next = ""] = parts.slice(read + 1).find(([text = ""]) => text.trim() !== "") ?? [];
    const isLabel = shapeOf(next).toLowerCase().startsWith(shapeOf(found).toLowerCase());
    const right = isLabel ? "" : found;
    rest = rest.slice(right.length);
    return { read, own, right, hidden: observation.kase.hidden };
  });
}

/** The one rewording that holds for all of some pairs. A number in it is fixed, or the program's own, or counts the reads. */
function rewordingOf(pairs: Pair[], isAbout: (read: number) => boolean): Rewording | undefined {
  const [first] = pairs;
  if (!first) return undefined;
  const { own, right, read, hidden } = first;
  const withNumber = (number: number): string => right.replace(/\d+/, String(number));
  const fillings: ((text: string, at: number) => string)[] = [
    () => right,
    (text) => withNumber(firstNumberIn(text)),
    (_, at) => withNumber(firstNumberIn(right) + at - read),
  ];
  const fill = fillings.find((each) =>
    pairs.every((pair) => withoutSpace(each(pair.own, pair.read)) === withoutSpace(pair.right)),
  );
  const [from = [], to = []] = [own, right].map((text) => tokensOf(text, { mode: "default" }));
  return (
    fill && {
      rule: { from, to, form: wording, isPublic: !hidden },
      promptFor: (text, at) => (shapeOf(text) === shapeOf(own) && isAbout(at) ? fill(text, at) : undefined),
    }
  );
}

/** One prompt may stand for several, as an empty one does. Then the first reads, which all tests have, tell them apart. */
function rewordingsOf(alike: Pair[], tests: number): Rewording[] {
  const whole = rewordingOf(alike, () => true);
  if (whole) return [whole];
  const byRead = [...groupBy(alike, ({ read }) => read)].filter(([, pairs]) => pairs.length === tests);
  const first = new Map(
    byRead.flatMap(([read, pairs]) => {
      const rewording = rewordingOf(pairs, (at) => at === read);
      return rewording ? [[read, rewording] as const] : [];
    }),
  );
  const later = alike.filter(({ read }) => !first.has(read));
  return [...first.values(), ...[rewordingOf(later, () => true) ?? []].flat()];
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
  return [...groupBy(reworded, ({ own }) => shapeOf(own)).values()]
    .flatMap((alike) => rewordingsOf(alike, outputs.length))
    .filter(({ rule }) => !saysTheOpposite(rule));
}

/** An output with the expected prompts in place of its own, and the rules that changed something. */
export function withPrompts(pieces: string[], rewordings: Rewording[]): { text: string; rules: Rule[] } {
  const rules = new Set<Rule>();
  const reworded = pieces.slice(0, -1).map((piece, read) => {
    const [before, own] = splitAtPrompt(piece);
    for (const { rule, promptFor } of rewordings) {
      const right = promptFor(own, read);
      if (right === undefined) continue;
      if (withoutSpace(right) !== withoutSpace(own)) rules.add(rule);
      return before + right;
    }
    return piece;
  });
  return { text: [...reworded, pieces.at(-1)].join(""), rules: [...rules] };
}
