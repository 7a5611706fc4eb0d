// What the values in one place have in common, and so what other values may stand there.
import { written } from "../../calls/notation.js";
import { isCollection, itemsOf, numberIn, text, textIn } from "../../calls/values.js";
import type { Collection, Value } from "../../model/calls.js";
import { groupBy } from "../../model/group-by.js";
import { isAlike } from "../input.js";
import { mayBeEmpty, needsDistinct, needsOrder, type Place } from "./clues.js";
import { type Numbers, numbersOf } from "./numbers.js";
import { choicesOf, type Texts, textsOf } from "./texts.js";

export interface Sequences {
  kind: "sequence";
  kinds: Collection["kind"][];
  item: Domain;
  shortest: number;
  longest: number;
  /** 1 for rising and -1 for falling. */
  order?: number;
  /** The given ones are in order, though they may not have to be. */
  usualOrder?: number;
  isDistinct: boolean;
  /** Its rows are equally long. */
  shape?: "rectangle" | "square";
}

/** A tuple whose places each have a meaning of their own, or a map with fixed keys. */
export interface Records {
  kind: "record";
  as: Collection["kind"];
  fields: Domain[];
  /** Its two numbers are the ends of a range. */
  isRange: boolean;
}

export type Domain =
  Numbers | Texts | Sequences | Records | { kind: "choice"; values: Value[] } | { kind: "either"; options: Domain[] };

/** By so many lists, it is no chance that all are sorted or free of repeats. */
const [listsForOrder, listsForDistinct] = [3, 4];

const familyOf = ({ kind }: Value): string => (kind === "real" ? "whole" : kind);
export const lengthOf = (value: Value): number =>
  value.kind === "text" ? [...value.value].length : itemsOf(value).length;

export function compareValues(a: Value, b: Value): number {
  const [[first = a], [second = b]] = [itemsOf(a), itemsOf(b)];
  const [x, y] = [numberIn(first), numberIn(second)];
  return x !== undefined && y !== undefined
    ? x - y
    : Number(textIn(first) > textIn(second)) - Number(textIn(first) < textIn(second));
}

export const isInOrder = (items: Value[], order: number): boolean =>
  items.every((item, at) => at === 0 || order * compareValues(items[at - 1] ?? item, item) <= 0);
export const areDistinct = (items: Value[]): boolean =>
  new Set(items.map((item) => written(item))).size === items.length;

function isRecord(samples: Collection[], { isInner }: Place, keys: string[]): boolean {
  const [first] = samples;
  if (!first || first.items.length < 2 || !isAlike(samples.map(({ items }) => items.length))) return false;
  if (first.kind === "map") {
    const sameKeys = isAlike(samples.map(({ items }) => items.map((pair) => written(itemsOf(pair)[0] ?? pair)).join()));
    const isMixed = !isAlike(first.items.map((pair) => familyOf(itemsOf(pair)[1] ?? pair)));
    return (
      sameKeys &&
      (isMixed ||
        (!!isInner && samples.length > 1) ||
        first.items.every((pair) => keys.includes(textIn(itemsOf(pair)[0]))))
    );
  }
  const isPair = first.items.length === 2 && samples.length > 2 && !!isInner;
  return (
    first.kind !== "set" &&
    (!isAlike(first.items.map(familyOf)) ||
      isPair ||
      (first.kind === "tuple" && (!!isInner || first.items.length <= 2)))
  );
}

function recordsOf(samples: Collection[], place: Place): Records {
  const [first = { kind: "tuple", items: [] } as Collection] = samples;
  const inner = { ...place, isInner: true };
  const fields = first.items.map((item, at): Domain => {
    const column = samples.flatMap(({ items }) => items[at] ?? []);
    if (first.kind !== "map") return domainOf(column, inner);
    const [key = item] = itemsOf(item);
    const held = domainOf(
      column.flatMap((pair) => itemsOf(pair)[1] ?? []),
      { ...inner, name: textIn(key) },
    );
    return { kind: "record", as: "tuple", fields: [{ kind: "choice", values: [key] }, held], isRange: false };
  });
  const isPair = fields.length === 2 && fields.every(({ kind }) => kind === "number");
  const isRange =
    isPair &&
    samples.every(({ items }) => isInOrder(items, 1)) &&
    (samples.length > 2 || /interval|range|start|span/i.test(place.clues.source));
  return { kind: "record", as: first.kind, fields, isRange };
}

function shapeOf(samples: Collection[], item: Domain, { clues, reach, name }: Place): Sequences["shape"] {
  const rows = samples.flatMap(({ items }) => items);
  const isDrawing =
    item.kind === "text" &&
    (rows.some((row) => /[^\p{L}\d ]/u.test(textIn(row))) || /grid|board|maze|row/i.test(clues.source));
  const isEven =
    samples.every(({ items }) => isAlike(items.map(lengthOf))) && samples.some(({ items }) => items.length > 1);
  if (!isEven || !(item.kind === "sequence" || isDrawing)) return undefined;
  const isSquare = samples.every(({ items }) => items.every((row) => lengthOf(row) === items.length));
  // A square is the first grid that comes to mind, and hides rows that are taken for columns.
  const takesWidth = /\[\w+\]\.(length|size)|len\(\w+\[\w+\]\)|len\(row\)|zip\(\*|rectang/.test(clues.source);
  const bounds = clues.source.match(/(?<=range\(|< ?)(len\(\w+\)|\w+(\.length|\.size\(\))?)(?=[);])/g) ?? [];
  const needsSquare =
    /square|\[(\w+)\]\[\1\]/i.test(clues.source) || (!takesWidth && new Set(bounds).size < bounds.length);
  return isSquare && (needsSquare || reach === "within" || name === "") ? "square" : "rectangle";
}

function sequencesOf(samples: Collection[], place: Place): Domain {
  const items = samples.flatMap((each) => each.items);
  if (items.length === 0) return { kind: "choice", values: samples };
  const [isMap, isWithin] = [samples[0]?.kind === "map", place.reach === "within"];
  const inner = { ...place, isInner: true };
  const columnOf = (at: number): Domain =>
    domainOf(
      items.flatMap((pair) => itemsOf(pair)[at] ?? []),
      inner,
    );
  const item: Domain = isMap
    ? { kind: "record", as: "tuple", fields: [columnOf(0), columnOf(1)], isRange: false }
    : domainOf(items, inner);
  const telling = samples.filter((each) => each.items.length > 2 && !isAlike(each.items.map((one) => written(one))));
  const usualOrder = [1, -1].find(
    (order) => !isMap && telling.length > 0 && samples.every((each) => isInOrder(each.items, order)),
  );
  const keepsOrder = isWithin || telling.length >= listsForOrder || (place.reach === "likely" && needsOrder(place));
  const allDistinct = samples.every((each) => areDistinct(each.items));
  const lengths = samples.map(lengthOf);
  const shape = shapeOf(samples, item, place);
  const mayBeNone = Math.min(...lengths) === 0 || (mayBeEmpty(place) && (!shape || place.reach === "bold"));
  return {
    ...{ kind: "sequence", kinds: [...new Set(samples.map(({ kind }) => kind))], item, shape, usualOrder },
    shortest: isWithin ? Math.min(...lengths) : mayBeNone ? 0 : 1,
    longest: isWithin
      ? Math.max(...lengths)
      : Math.max(...lengths, shape || place.isInner ? 4 : isCollection(items[0] as Value) ? 7 : 9),
    order: keepsOrder ? usualOrder : undefined,
    isDistinct:
      allDistinct && (isWithin ? telling.length >= listsForDistinct : place.reach === "likely" && needsDistinct(place)),
  };
}

export function domainOf(samples: Value[], place: Place): Domain {
  const keys = place.clues.keys.map((each) => each.text);
  // A record that starts with one of the solution's own words is a command, and each command has its own fields.
  const kindOf = (value: Value): string => {
    const [first] = itemsOf(value);
    const command = value.kind === "tuple" && keys.includes(textIn(first)) ? `${textIn(first)} ${lengthOf(value)}` : "";
    return command || (value.kind === "tuple" ? "list" : familyOf(value));
  };
  const groups = [...groupBy(samples, kindOf).values()];
  if (groups.length > 1) {
    const isCommands = samples.every((each) => /\d$/.test(kindOf(each)));
    const optionOf = (group: Value[]): Domain => {
      const [word] = itemsOf(group[0] as Value);
      if (!isCommands || !word) return domainOf(group, place);
      const { fields, ...rest } = recordsOf(group.filter(isCollection), place);
      return { ...rest, fields: [{ kind: "choice", values: [word] }, ...fields.slice(1)] };
    };
    return { kind: "either", options: groups.map(optionOf) };
  }
  const [first] = samples;
  if (first?.kind === "truth")
    return { kind: "choice", values: [false, true].map((value) => ({ kind: "truth", value })) };
  if (samples.every((each) => Math.abs(numberIn(each) ?? Infinity) < 2 ** 50)) {
    const isFlags = samples.length >= 6 && samples.every((each) => /^[01]$/.test(written(each)));
    return numbersOf(samples, isFlags ? { ...place, reach: "within" } : place);
  }
  if (first?.kind === "text") {
    const choices = choicesOf(samples.map(textIn), place);
    return choices ? { kind: "choice", values: choices.map(text) } : textsOf(samples.map(textIn), place);
  }
  const collections = samples.filter(isCollection);
  if (collections.length === 0) return { kind: "choice", values: samples };
  return isRecord(collections, place, keys) ? recordsOf(collections, place) : sequencesOf(collections, place);
}
