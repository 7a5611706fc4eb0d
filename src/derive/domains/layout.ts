// Finds the values in one typed example. What looks like a count or a list is believed once the solution has taken a longer one.
import { written } from "../../calls/notation.js";
import { parseValue } from "../../calls/parse.js";
import { isCollection, itemsOf, numberIn, text, textIn, tuple, whole } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { isAlike } from "../input.js";
import { lengthOf } from "./domain.js";

/** One or more lines. */
interface Part {
  kind: "values" | "list" | "lines";
  /** The places of its values among all. A list, or some lines, is one value. */
  places: number[];
  gap: string;
  /** What follows its last item. */
  stop?: string;
}

export interface Layout {
  values: Value[];
  parts: Part[];
  /** For a value that counts something: the place of that, and whether it is the length of its rows. */
  counts: Map<number, { of: number; isWidth?: boolean }>;
  /** The values that must stay as they are, since they steer how much is read in some other way. */
  fixed: Set<number>;
}

/** What the solution prints for some lines, if it reads just those. `failed` where it stops on them. */
export type Probe = (lines: string[]) => Promise<string | undefined | "failed">;

const gapOf = (line: string): string => /^-?[\d.]+([,;] ?)-?[\d.]+(\1-?[\d.]+)*$/.exec(line)?.[1] ?? " ";
const isNumber = (word: string): boolean => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(word);
const wordsOf = (line: string): Value[] =>
  line
    .trim()
    .split(gapOf(line) === " " ? /\s+/ : gapOf(line))
    .map((word) => (isNumber(word) && parseValue(word)) || text(word));
const kindOf = (value: Value): string => (numberIn(value) === undefined ? "a" : "9");

function typed(value: Value, gap: string): string {
  return isCollection(value)
    ? value.items.map((item) => typed(item, gap)).join(gap)
    : value.kind === "text"
      ? value.value
      : written(value);
}

export function linesFor({ parts, counts }: Layout, values: Value[]): string[] {
  const valueAt = (place: number): Value => {
    const { of, isWidth } = counts.get(place) ?? {};
    const counted = values[of ?? -1];
    return counted
      ? whole(lengthOf(isWidth ? (itemsOf(counted)[0] ?? counted) : counted))
      : (values[place] ?? text(""));
  };
  return parts.flatMap(({ kind, places, gap, stop }) => {
    const own = places.map(valueAt);
    const ending = stop === undefined ? [] : [stop];
    if (kind === "lines") return [...own.flatMap(itemsOf).map((line) => typed(line, gap)), ...ending];
    return [
      [
        ...own.flatMap((value) => (isCollection(value) ? value.items : value)).map((value) => typed(value, gap)),
        ...ending,
      ].join(gap),
    ];
  });
}

/** A line of words is one text, unless it is a command of the solution's. */
function lineValue(line: string, keys: string[], isCommands: boolean): Value {
  const words = wordsOf(line);
  const kinds = words.map(kindOf).join("");
  if (isCommands && keys.includes(textIn(words[0]))) return tuple(...words);
  if (!kinds.includes("9") || /aaa/.test(kinds)) return text(line);
  return words.length === 1 ? (words[0] as Value) : { kind: /^9+$/.test(kinds) ? "list" : "tuple", items: words };
}

/** The ways to read the lines from one on, each with how many it takes. */
function* guesses(layout: Layout, lines: string[], keys: string[]): Iterable<[Layout, number]> {
  const { values, parts, counts } = layout;
  const [line = ""] = lines;
  const words = wordsOf(line);
  const free = values.flatMap((value, at) => (value.kind === "whole" && !counts.has(at) ? at : [])).reverse();
  const countOf = (length: number, ...others: number[]): number | undefined =>
    free.find((at) => numberIn(values[at] as Value) === length && !others.includes(at));
  const isStop = (word = ""): boolean =>
    /^(0|-1|-999+|)$/.test(word) || keys.some((key) => key.toLowerCase() === word.toLowerCase());
  const next = (
    part: Omit<Part, "places" | "gap">,
    own: Value[],
    counting: [number | undefined, boolean?][] = [],
  ): Layout => ({
    ...layout,
    values: [...values, ...own],
    parts: [...parts, { ...part, gap: gapOf(line), places: own.map((_, at) => values.length + at) }],
    counts: new Map([
      ...counts,
      ...counting.flatMap(([at, isWidth]) =>
        at === undefined ? [] : [[at, { of: values.length + own.length - 1, isWidth }] as const],
      ),
    ]),
  });
  const rowsOf = (some: string[]): Value[] | undefined => {
    const isCommands =
      some.every((each) => keys.includes(textIn(wordsOf(each)[0]))) && some.some((each) => each.includes(" "));
    const rows = some.map((each) => lineValue(each, keys, isCommands));
    return isCommands || isAlike(rows.map((row) => (isCollection(row) ? row.kind : kindOf(row)))) ? rows : undefined;
  };
  for (const at of free.toReversed()) {
    const height = numberIn(values[at] as Value) ?? 0;
    const rows = height > 1 && height <= lines.length ? rowsOf(lines.slice(0, height)) : undefined;
    const width = rows && isAlike(rows.map(lengthOf)) ? countOf(lengthOf(rows[0] as Value), at) : undefined;
    // Rows whose length nothing counts are records, unless they are as long as there are rows.
    const isGrid =
      width !== undefined ||
      rows?.every((row) => lengthOf(row) === height && height > 2) ||
      !isAlike(rows?.map(lengthOf) ?? []);
    const items = rows?.map((row) => (row.kind === "list" && !isGrid ? tuple(...row.items) : row));
    if (items) yield [next({ kind: "lines" }, [{ kind: "list", items }], [[at], [width, true]]), height];
  }
  const isList = (some: Value[]): boolean => some.length > 1 && isAlike(some.map(kindOf));
  const count = countOf(words.length);
  if (isList(words) && count !== undefined)
    yield [next({ kind: "list" }, [{ kind: "list", items: words }], [[count]]), 1];
  const [first, ...rest] = words;
  if (first && isList(rest) && numberIn(first) === rest.length)
    yield [next({ kind: "list" }, [first, { kind: "list", items: rest }], [[values.length]]), 1];
  const last = typed(words.at(-1) ?? text(""), " ");
  if (isList(words) && kindOf(words[0] as Value) === "9") {
    if (isStop(last) && words.length > 2)
      yield [next({ kind: "list", stop: last }, [{ kind: "list", items: words.slice(0, -1) }]), 1];
    yield [next({ kind: "list" }, [{ kind: "list", items: words }]), 1];
  }
  const stopAt = lines.findLastIndex((each, at) => at > 0 && isStop(each.trim()));
  for (const [end, stop] of [
    ...(stopAt > 0 ? [[stopAt, lines[stopAt]] as const] : []),
    [lines.length, undefined] as const,
    ...(lines.length > 2 ? [[lines.length - 1, lines.at(-1)] as const] : []),
  ]) {
    const items =
      end > 1 || stop !== undefined
        ? rowsOf(lines.slice(0, end))?.map((row) => (row.kind === "list" ? tuple(...row.items) : row))
        : undefined;
    if (items) yield [next({ kind: "lines", stop }, [{ kind: "list", items }]), end + Number(stop !== undefined)];
  }
  const plain = lineValue(line, keys, words.length > 1);
  yield [next({ kind: "values" }, isCollection(plain) ? plain.items : [plain]), 1];
}

/** The same list with one more item at its end. */
function longer(list: Value): Value[] {
  const items = itemsOf(list);
  const other = (item: Value): Value =>
    isCollection(item)
      ? { ...item, items: item.items.map(other) }
      : item.kind === "whole"
        ? whole(BigInt(item.digits) + 1n)
        : item;
  return [...items.slice(0, 3), ...items.slice(-1).map(other)].map((item) => ({
    kind: "list",
    items: [...items, item],
  }));
}

export async function layoutOf(example: string[], keys: string[], probe: Probe): Promise<Layout> {
  const plainly = await probe(example);
  let layout: Layout = { values: [], parts: [], counts: new Map(), fixed: new Set() };
  const takes = async (guess: Layout, rest: string[]): Promise<boolean> => {
    const list = guess.values.at(-1);
    if (!list || guess.parts.at(-1)?.kind === "values") return true;
    const isCounted = guess.counts.size > layout.counts.size || guess.parts.at(-1)?.stop !== undefined;
    for (const grown of longer(list)) {
      // A square grows in both directions.
      const rows = itemsOf(grown);
      const square: Value = {
        kind: "list",
        items: rows.map((row) =>
          isCollection(row)
            ? { ...row, items: [...row.items, ...row.items.slice(0, 1)] }
            : text(textIn(row) + textIn(row).charAt(0)),
        ),
      };
      for (const value of rows.every((row) => lengthOf(row) === rows.length - 1) ? [grown, square] : [grown]) {
        const printed = await probe([...linesFor(guess, guess.values.with(-1, value)), ...rest]);
        if (printed !== undefined && printed !== "failed" && (isCounted || printed !== plainly)) return true;
      }
    }
    return false;
  };
  for (let at = 0; at < example.length; ) {
    for (const [guess, count] of guesses(layout, example.slice(at), keys)) {
      if (!(await takes(guess, example.slice(at + count)))) continue;
      [layout, at] = [guess, at + count];
      break;
    }
  }
  for (const [at, value] of layout.values.entries()) {
    if (value.kind !== "whole" || layout.counts.has(at)) continue;
    const answers = [];
    for (const step of [1n, -1n])
      answers.push(await probe(linesFor(layout, layout.values.with(at, whole(BigInt(value.digits) + step)))));
    if (answers.includes(undefined)) layout.fixed.add(at);
  }
  return layout;
}
