// What sets one input apart from others. A small set of tests that has every feature misses few bugs.
import { written } from "../../calls/notation.js";
import { isCollection, itemsOf, numberIn, textIn } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { areDistinct, compareValues, isInOrder, lengthOf } from "./domain.js";

const those = (tests: Record<string, boolean>): string[] => Object.keys(tests).filter((name) => tests[name]);

function ofNumber(number: number): string[] {
  const sizes = {
    zero: number === 0,
    one: number === 1,
    negative: number < 0,
    "one digit": number > 1 && number < 10,
    large: number >= 10,
  };
  return those({
    ...sizes,
    fraction: !Number.isInteger(number),
    even: number % 2 === 0,
    odd: Math.abs(number % 2) === 1,
  });
}

function ofText(text: string): string[] {
  const words = text.toLowerCase().split(" ");
  return those({
    ...{
      empty: text === "",
      "one character": text.length === 1,
      long: text.length > 8,
      "odd length": text.length % 2 === 1,
    },
    ...{ capital: /\p{Lu}/u.test(text), "inner capital": /.\p{Lu}/u.test(text), "no capital": /^\P{Lu}+$/u.test(text) },
    ...{ digit: /\d/.test(text), sign: /[^\p{L}\d ]/u.test(text), "ends on a sign": /[^\p{L}\d ]$/u.test(text) },
    ...{
      "sign in a word": /\p{L}[^\p{L}\d ]\p{L}/u.test(text),
      "one word": /^\S+$/.test(text),
      spaces: /^ | $| {2}/.test(text),
      run: /(.)\1/.test(text),
      "ends on a run": /(.)\1$/.test(text),
    },
    "word twice": new Set(words).size < words.length,
    [`${text.length % 2 ? "odd" : "even"} palindrome`]: text.length > 2 && [...text].reverse().join("") === text,
  });
}

function ofItems(items: Value[]): string[] {
  const { length } = items;
  const numbers = items.flatMap((item) => numberIn(item) ?? []);
  const sorted = items.toSorted(compareValues);
  const isAt = (end: number, at: number): boolean =>
    length > 2 && compareValues(sorted.at(end) as Value, items.at(at) as Value) === 0;
  const isTied = (end: number, next: number): boolean =>
    length > 2 && compareValues(sorted.at(end) as Value, sorted.at(next) as Value) === 0;
  const isSame = length > 1 && new Set(items.map((item) => written(item))).size === 1;
  const words = [...new Set(items.map(textIn))].filter(Boolean);
  const hasPair = (holds: (a: string, b: string) => boolean): boolean =>
    words.some((a) => words.some((b) => a !== b && holds(a, b)));
  return those({
    "alike but for case": hasPair((a, b) => a.toLowerCase() === b.toLowerCase()),
    "one within another": hasPair((a, b) => a.includes(b)),
    "same first letter": hasPair((a, b) => a[0] === b[0]),
    ...{ empty: length === 0, "one item": length === 1, "two items": length === 2, "all equal": isSame },
    ...{ "even length": length > 2 && length % 2 === 0, "odd length": length > 2 && length % 2 === 1 },
    ...{
      repeats: !isSame && !areDistinct(items),
      rising: !isSame && length > 2 && isInOrder(items, 1),
      falling: !isSame && length > 2 && isInOrder(items, -1),
    },
    neighbours: !isSame && items.some((item, at) => at > 0 && compareValues(item, items[at - 1] as Value) === 0),
    ...(!isInOrder(items, 1) &&
      !isInOrder(items, -1) && {
        "greatest first": isAt(-1, 0),
        "greatest last": isAt(-1, -1),
        "least first": isAt(0, 0),
        "least last": isAt(0, -1),
      }),
    ...(!isSame && { "greatest twice": isTied(-1, -2), "least twice": isTied(0, 1) }),
    "all negative": numbers.length > 1 && numbers.every((number) => number < 0),
    "both signs": numbers.some((number) => number < 0) && numbers.some((number) => number > 0),
    "starts negative": length > 1 && (numbers[0] ?? 0) < 0,
    // As text, these come in another order.
    "both widths":
      numbers.length > 1 &&
      String(Math.max(...numbers)) !== numbers.map(String).sort().at(-1) &&
      Math.min(...numbers) >= 0,
    ...(items[0] && isCollection(items[0]) && { wide: lengthOf(items[0]) > length, tall: lengthOf(items[0]) < length }),
  });
}

export function featuresOf(value: Value, path: string): string[] {
  const number = numberIn(value);
  const own =
    number !== undefined
      ? ofNumber(number)
      : value.kind === "text"
        ? ofText(value.value)
        : isCollection(value)
          ? ofItems(value.items)
          : [written(value)];
  const inner = itemsOf(value).flatMap((item, at) =>
    featuresOf(item, `${path}/${value.kind === "tuple" && value.items.length < 4 ? at : ""}`),
  );
  const columns = [0, 1, 2].flatMap((at) => {
    const column = itemsOf(value).flatMap((item) => (item.kind === "tuple" && item.items[at]) || []);
    return column.length > 1 ? ofItems(column).map((name) => `${path} column ${at} ${name}`) : [];
  });
  return [...own.map((name) => `${path} ${name}`), ...inner, ...columns];
}

/** How each of some arguments stands to the others. */
export function relationsOf(args: Value[], path: string): string[] {
  const numbers = args.flatMap((each) => numberIn(each) ?? []);
  const ranking =
    numbers.length === 3
      ? [`${path} ranking ${numbers.map((own) => numbers.filter((other) => other < own).length)}`]
      : [];
  const pairs = args.flatMap((own, at) =>
    args.flatMap((other, place) => {
      if (at === place) return [];
      const [number, otherNumber] = [numberIn(own), numberIn(other)];
      const items = itemsOf(other).map((item) => (other.kind === "map" && itemsOf(item)[0]) || item);
      const isPlain = !isCollection(own) && items.length > 0;
      const against = items.map((item) => Math.sign(compareValues(own, item)));
      const hasLengths = number === undefined && otherNumber === undefined && at < place;
      return those({
        ...(number !== undefined &&
          otherNumber !== undefined &&
          at < place && { below: number < otherNumber, equal: number === otherNumber, above: number > otherNumber }),
        ...(isPlain && {
          absent: !against.includes(0),
          "is first": against[0] === 0,
          "is last": against.at(-1) === 0,
          twice: against.filter((sign) => sign === 0).length > 1,
        }),
        ...(isPlain && {
          "below all": against.every((sign) => sign < 0),
          "above all": against.every((sign) => sign > 0),
        }),
        ...(number !== undefined &&
          otherNumber === undefined && {
            "is length": number === lengthOf(other),
            "beyond length": number > lengthOf(other),
          }),
        ...(hasLengths && {
          shorter: lengthOf(own) < lengthOf(other),
          longer: lengthOf(own) > lengthOf(other),
          alike: written(own) === written(other),
        }),
        within: textIn(own) !== "" && textIn(other).includes(textIn(own)),
        "within twice": textIn(own) !== "" && textIn(other).split(textIn(own)).length > 2,
        "within side by side": textIn(own) !== "" && textIn(other).includes(textIn(own).repeat(2)),
        "at the start": textIn(own) !== "" && textIn(other).startsWith(textIn(own)),
        "at the end": textIn(own) !== "" && textIn(other).endsWith(textIn(own)),
      }).map((name) => `${path} ${at} ${place} ${name}`);
    }),
  );
  return [...ranking, ...pairs];
}
