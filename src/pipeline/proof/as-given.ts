// What a program prints that has the expected words round its output, but leaves what it was given as it is.
import { dataFileOf, driverOf } from "../../4-explain/output/echoes.js";
import { inBraces, withEntriesSorted } from "../../compare/notation.js";
import { isClose, numberInText } from "../../compare/numbers.js";
import { orientations } from "../../compare/orientation.js";
import { withoutSpace } from "../../compare/text.js";
import { findGrid, withGridChanged } from "../../compare/text-grid.js";
import type { Grid } from "../../model/answers.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { groupBy } from "../../model/group-by.js";
import { escaped } from "../../readers/lines.js";

/** Outputs by case id. */
export type Outputs = Map<string, string>;

const [maxCharacters, maxValues] = [20_000, 300];
const printedNumber = new RegExp(String.raw`-?\d{1,3}(?:,\d{3})+(?:\.\d+)?|${numberInText.source}`, "giu");
const [endsInWord, startsInWord] = [/[\p{L}\d]$/u, /^[\p{L}\d]/u];
const padding = /([^\p{L}\d\n])\1+/gu;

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
  const letters = [...withoutSpace(value)].map(escaped);
  const isNumber = isClose(value, value, {});
  // A pattern with \p{L} in it takes a millisecond to compile, so the one for each value has none.
  const pattern = isNumber ? printedNumber : new RegExp(letters.join(" *"), "giu");
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { 0: found, index } = match;
    const end = index + found.length;
    const tolerance = {
      absoluteTolerance: value.includes(".") ? 0.999 * 10 ** -(found.split(".")[1]?.length ?? 0) : 0,
    };
    const isIt = isNumber
      ? isClose(value, found.replaceAll(",", ""), tolerance)
      : !endsInWord.test(text.slice(Math.max(0, index - 2), index)) && !startsInWord.test(text.slice(end, end + 2));
    if (isIt) return [index, end];
    if (!isNumber) pattern.lastIndex = index + String.fromCodePoint(text.codePointAt(index) ?? 0).length;
  }
  return undefined;
}

/** An expected output, as the values of its case and the texts round them. */
interface Split {
  kase: NamedCase;
  values: { given: string; printed: string }[];
  gaps: string[];
}

/** Takes from a case's values those that are printed, in the order in which they are. */
type Choice = (values: string[]) => string[];

/** Counts, widths and stop words at the start and at the end are not printed. */
const inOrder = [0, 1, 2].flatMap((head) =>
  [0, 1].map(
    (tail): Choice =>
      (values) =>
        values.slice(head, values.length - tail),
  ),
);
/** The parts of a name or a date may be printed in another order. */
const reordered = ["10", "210", "120", "201", "102", "021"].map(
  (order): Choice =>
    (values) =>
      values.length === order.length ? [...order].flatMap((at) => values[Number(at)] ?? []) : [],
);

const afterCount = reordered.map(
  (choose): Choice =>
    (values) =>
      choose(values.slice(1)),
);

function literalsOf(kase: NamedCase): string[] {
  const literals = [...driverOf(kase).matchAll(/"([^"\n]*)"|'([^'\n]*)'|(?<![\w.])-?\d+(?:\.\d+)?/g)];
  return literals.map(([whole, double, single]) => double ?? single ?? whole);
}

/** Of a driver's literals, any may be printed. Of an input's values, all that are chosen must be. */
function splitOf(kase: NamedCase, value: RegExp, choose: Choice): Split[] {
  const { expected = "", start } = kase;
  const all = start?.drivers ? literalsOf(kase) : choose(givenTo(kase).match(value) ?? []);
  if (all.length > maxValues || all.some(({ length }) => length > maxValues)) return [];
  const split: Split = { kase, values: [], gaps: [] };
  let from = 0;
  for (const given of all.filter((each) => each.trim() !== "")) {
    const [at, end = from] = find(given, expected, from) ?? [];
    if (at === undefined && !start?.drivers) return [];
    if (at === undefined) continue;
    split.values.push({ given, printed: expected.slice(at, end) });
    split.gaps.push(expected.slice(from, at));
    from = end;
  }
  return split.values.length > 0 ? [{ ...split, gaps: [...split.gaps, expected.slice(from)] }] : [];
}

/**
 * There are none unless most outputs hold nothing else than their case's values and the same words. Then nothing is
 * worked out, and the form is the task.
 */
function splitsOf(cases: NamedCase[], value: RegExp): Split[] {
  const frameOf = ({ gaps }: Split): string => [...new Set(gaps.join(" ").match(/\p{L}+|\d+/gu))].sort().join();
  for (const choose of [...inOrder, ...reordered, ...afterCount]) {
    const splits = cases.filter(isSmall).flatMap((kase) => splitOf(kase, value, choose));
    const [alike = []] = [...groupBy(splits, frameOf).values()].sort((a, b) => b.length - a.length);
    if (alike.length >= Math.max(2, (2 / 3) * cases.length)) return alike;
  }
  return [];
}

function joinedPlainly({ kase, values, gaps }: Split, isPadded: boolean, keepsSeparators: boolean): string {
  const unpadded = (gap: string): string => gap.replace(padding, (_, mark) => (mark === " " ? " " : ""));
  // What a driver prints between two values, or within a list, is not the student's to leave out.
  const literals = literalsOf(kase);
  const isListed = kase.start?.drivers !== undefined && /[[({]/.test(gaps[0] ?? "");
  const plain = gaps.map((gap, at) => {
    const isSeparator = at > 0 && at < values.length && /^[^\p{L}\d\n]+$/u.test(gap);
    const isOwn =
      isSeparator && !keepsSeparators && !isListed && !literals.some((literal) => literal.includes(gap.trim()));
    return (isOwn ? " " : isPadded ? unpadded(gap) : gap) + (values[at]?.given ?? "");
  });
  return isPadded ? plain.join("").replace(/^ +/gm, "") : plain.join("");
}

/** The values of each case as it gives them, among the expected words, with spaces between them or the expected marks. */
export function valuesAsGiven(cases: NamedCase[], keepsSeparators = false): Outputs {
  const splits = splitsOf(cases, /\S+/g);
  const paddingOf = ({ gaps }: Split): string => [...new Set(gaps.join("\0").match(padding))].sort().join();
  const isPadded = new Set(splits.map(paddingOf)).size > 1;
  return new Map(splits.map((split) => [split.kase.id, joinedPlainly(split, isPadded, keepsSeparators)]));
}

/** Each line of a case with the expected letters, among the expected words, but spaced as the case gives it. */
export function spacingAsGiven(cases: NamedCase[]): Outputs {
  const respaced = ({ given, printed }: Split["values"][number]): string => {
    const letters = [...withoutSpace(printed)];
    return letters.length === [...withoutSpace(given)].length
      ? given.replace(/\S/gu, () => letters.shift() ?? "")
      : printed;
  };
  const outputs = splitsOf(cases, /\S(?:.*\S)?/g).map(({ kase, values, gaps }): [string, string] => [
    kase.id,
    gaps.map((gap, at) => gap + (values[at] ? respaced(values[at]) : "")).join(""),
  ]);
  return new Map(outputs);
}
