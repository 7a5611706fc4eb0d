// What a program prints that has the expected words round its output, but leaves what it was given as it is.
import { dataFileOf } from "../../4-explain/output/echoes.js";
import { inBraces, withEntriesSorted } from "../../compare/notation.js";
import { isClose, numberInText } from "../../compare/numbers.js";
import { orientations } from "../../compare/orientation.js";
import { withoutSpace } from "../../compare/text.js";
import { findGrid, withGridChanged } from "../../compare/text-grid.js";
import { textOfFile } from "../../files/text.js";
import type { Grid } from "../../model/answers.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { groupBy } from "../../model/group-by.js";

/** Outputs by case id. */
export type Outputs = Map<string, string>;

const [maxCharacters, maxValues] = [20_000, 300];
/** How many values at the start and at the end may be counts, widths or stop words, and so not be printed. */
const unprinted = [0, 1, 2].flatMap((head) => [0, 1].map((tail) => [head, tail] as const));
const printedNumber = new RegExp(String.raw`-?\d{1,3}(?:,\d{3})+(?:\.\d+)?|${numberInText.source}`, "giu");
const padding = /([^\p{L}\d\n])\1+/gu;

const driverOf = ({ start }: NamedCase): string =>
  start?.drivers?.map(({ bytes }) => textOfFile(bytes)).join("\n") ?? "";

function givenTo(kase: NamedCase): string {
  const typed = kase.input.filter((line) => !Object.hasOwn(kase.files, line));
  return [...(kase.args ?? []), ...typed, dataFileOf(kase) ?? ""].join("\n");
}

const isSmall = (kase: NamedCase): boolean => !kase.test && (kase.expected ?? "").length <= maxCharacters;

/** Each case's grid the way round in which the case gives it, where the expected one is that turned or flipped. */
export function gridsAsGiven(cases: NamedCase[]): Outputs {
  const cellsIn = (text: string): string => text.replace(/[\s,'"[\]{}()]+|\\n/g, "");
  const outputs = cases.filter(isSmall).flatMap((kase): [string, string][] => {
    const { expected = "" } = kase;
    const [found, given] = [findGrid(expected), cellsIn(`${typedText(kase)} ${givenTo(kase)} ${driverOf(kase)}`)];
    const isGiven = (grid: Grid): boolean => given.includes(cellsIn(grid.flat().join("")));
    const turn = found && !isGiven(found.grid) && orientations.find(({ apply }) => isGiven(apply(found.grid)));
    return turn ? [[kase.id, withGridChanged(expected, turn.apply)]] : [];
  });
  return new Map(outputs);
}

/** Each map and set in the order in which the case gives it. */
export function entriesAsGiven(cases: NamedCase[]): Outputs {
  const keyOf = (text: string): string => withoutSpace(withEntriesSorted(text, true));
  const outputs = cases.filter(isSmall).flatMap((kase): [string, string][] => {
    const given = `${givenTo(kase)} ${driverOf(kase)}`.replaceAll('"', "'").match(inBraces) ?? [];
    // Python prints a set in an order of its own, so only a map can show that its order is the task.
    const maps = given.filter((each) => each.includes(":"));
    const text = kase.expected?.replace(inBraces, (own) => maps.find((each) => keyOf(each) === keyOf(own)) ?? own);
    return text !== undefined && text !== kase.expected ? [[kase.id, text]] : [];
  });
  return new Map(outputs);
}

/** Where a value is printed next, in whatever letter case, spacing or number of digits. */
function find(value: string, text: string, from: number): [start: number, end: number] | undefined {
  const letters = [...withoutSpace(value)].map((letter) => letter.replace(/[$()*+./?[\\\]^{|}]/, "\\$&"));
  const isNumber = isClose(value, value, {});
  const pattern = isNumber ? printedNumber : new RegExp(`(?<![\\p{L}\\d])${letters.join(" *")}(?![\\p{L}\\d])`, "giu");
  for (const { 0: found, index } of text.slice(from).matchAll(pattern)) {
    const tolerance = {
      absoluteTolerance: value.includes(".") ? 0.999 * 10 ** -(found.split(".")[1]?.length ?? 0) : 0,
    };
    if (!isNumber || isClose(value, found.replaceAll(",", ""), tolerance))
      return [from + index, from + index + found.length];
  }
  return undefined;
}

/** An expected output, as the values of its case and the texts round them. */
interface Split {
  id: string;
  values: string[];
  gaps: string[];
}

function splitBy(values: string[], { id, expected = "" }: NamedCase, needsAll: boolean): Split[] {
  const split: Split = { id, values: [], gaps: [] };
  let from = 0;
  for (const value of values) {
    const [start, end = from] = find(value, expected, from) ?? [];
    if (start === undefined && needsAll) return [];
    if (start === undefined) continue;
    split.values.push(value);
    split.gaps.push(expected.slice(from, start));
    from = end;
  }
  return split.values.length > 0 ? [{ ...split, gaps: [...split.gaps, expected.slice(from)] }] : [];
}

function splitOf(kase: NamedCase, [head, tail]: readonly [number, number]): Split[] {
  const literals = [...driverOf(kase).matchAll(/"([^"\n]*)"|'([^'\n]*)'|(?<![\w.])-?\d+(?:\.\d+)?/g)];
  const values = kase.start?.drivers
    ? literals.map(([whole, double, single]) => double ?? single ?? whole).filter((value) => value.trim() !== "")
    : (givenTo(kase).match(/\S+/g) ?? []);
  if (values.length > maxValues || values.some((value) => value.length > maxValues)) return [];
  return kase.start?.drivers
    ? splitBy(values, kase, false)
    : splitBy(values.slice(head, values.length - tail), kase, true);
}

function joinedPlainly({ values, gaps }: Split, isPadded: boolean): string {
  const unpadded = (gap: string): string => gap.replace(padding, (_, mark) => (mark === " " ? " " : ""));
  const plain = gaps.map((gap, at) => {
    const isSeparator = at > 0 && at < values.length && /^[^\p{L}\d\n]*$/u.test(gap);
    return (isSeparator ? " " : isPadded ? unpadded(gap) : gap) + (values[at] ?? "");
  });
  return isPadded ? plain.join("").replace(/^ +/gm, "") : plain.join("");
}

/**
 * The values of each case as it gives them, among the expected words. There are none unless most outputs hold nothing
 * else than those values, in their order, and the same words: then nothing is worked out, and the form is the task.
 */
export function valuesAsGiven(cases: NamedCase[]): Outputs {
  const frameOf = ({ gaps }: Split): string => [...new Set(gaps.join(" ").match(/\p{L}+|\d+/gu))].sort().join();
  const paddingOf = ({ gaps }: Split): string => [...new Set(gaps.join("\0").match(padding))].sort().join();
  for (const ends of unprinted) {
    const splits = cases.filter(isSmall).flatMap((kase) => splitOf(kase, ends));
    const [alike = []] = [...groupBy(splits, frameOf).values()].sort((a, b) => b.length - a.length);
    if (alike.length < Math.max(2, (2 / 3) * cases.length)) continue;
    const isPadded = new Set(alike.map(paddingOf)).size > 1;
    return new Map(alike.map((split) => [split.id, joinedPlainly(split, isPadded)]));
  }
  return new Map();
}
