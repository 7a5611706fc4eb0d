// What init says of the tests that it made.
import { join } from "node:path";
import { clipped, wrap } from "../../7-publish/formats/text/layout.js";
import { written } from "../../calls/notation.js";
import { isCollection, itemsOf, numberIn, textIn } from "../../calls/values.js";
import { areDistinct, isInOrder, lengthOf } from "../../derive/domains/domain.js";
import { isAlike } from "../../derive/input.js";
import type { Value } from "../../model/calls.js";
import { groupBy } from "../../model/group-by.js";
import { counted, listed } from "../../model/words.js";
import type { Made } from "./make.js";

const shownSurvivors = 6;
const collections = { list: "lists", tuple: "tuples", set: "sets", map: "maps" };
const characters = {
  "small letters": /\p{Ll}/u,
  capitals: /\p{Lu}/u,
  digits: /\d/,
  spaces: / /,
  "other signs": /[^\p{L}\d ]/u,
};

function range(numbers: number[]): string {
  const [least, greatest] = [Math.min(...numbers), Math.max(...numbers)];
  return least === greatest ? String(least) : `${least} to ${greatest}`;
}

/** What is true of all the values that the tests have in one place. */
export function valuesWords(values: Value[]): string {
  const distinct = [...new Set(values.map((each) => written(each)))];
  const [first] = values;
  const numbers = values.flatMap((each) => numberIn(each) ?? []);
  if (numbers.length === values.length)
    return distinct.length === 1
      ? `always ${distinct[0]}`
      : `${values.some(({ kind }) => kind === "real") ? "" : "whole "}numbers from ${range(numbers)}`;
  if (!first || !values.every(isCollection)) {
    if (distinct.length <= 6 || !values.every(({ kind }) => kind === "text"))
      return listed(
        distinct.map((each) => clipped(each, 30)),
        6,
      ).replaceAll(", ", " or ");
    const used = Object.entries(characters).flatMap(([name, pattern]) =>
      values.some((each) => pattern.test(textIn(each))) ? name : [],
    );
    return `texts of ${range(values.map(lengthOf))} characters, with ${used.join(", ")}`;
  }
  const lists = values.map(itemsOf);
  const items = lists.flat();
  if (items.length === 0) return "always empty";
  const column = (some: Value[][], at: number): string => valuesWords(some.flatMap((each) => each[at] ?? []));
  if (values.every(({ kind }) => kind === "tuple") && isAlike(lists.map(({ length }) => length)))
    return `(${itemsOf(first)
      .map((_, at) => column(lists, at))
      .join("; ")})`;
  const commands = groupBy(lists, ([word]) => textIn(word));
  if (values.every(({ kind }) => kind === "tuple") && !commands.has("") && commands.size <= 8)
    return [...commands]
      .map(([word, own]) => [word, ...(own[0] ?? []).slice(1).map((_, at) => `(${column(own, at + 1)})`)].join(" "))
      .join(" or ");
  const isMap = first.kind === "map";
  const isTelling = !isMap && first.kind !== "set" && lists.filter(({ length }) => length > 2).length > 2;
  const traits = [
    ...[1, -1].flatMap((order) =>
      isTelling && lists.every((list) => isInOrder(list, order)) ? `always ${order > 0 ? "rising" : "falling"}` : [],
    ),
    ...(isTelling && lists.every(areDistinct) ? ["with no repeats"] : []),
    ...(items.every(({ kind }) => kind === "list") && lists.every((rows) => isAlike(rows.map(lengthOf)))
      ? [
          lists.every((rows) => rows.every((row) => lengthOf(row) === rows.length))
            ? "always square"
            : "with rows of one length",
        ]
      : []),
  ];
  const inside = isMap
    ? `from ${column(items.map(itemsOf), 0)} to ${column(items.map(itemsOf), 1)}`
    : `of ${valuesWords(items)}`;
  return [
    `${collections[first.kind as keyof typeof collections]} (length ${range(lists.map(({ length }) => length))}) ${inside}`,
    ...traits,
  ].join(", ");
}

function assumptionLines({ tests }: Made): string[] {
  return [...tests].flatMap(([{ name, notes }, own]) => {
    const places = own.flatMap(({ given }) =>
      given.flatMap(({ callee, names, args }) =>
        args.map((value, at) => ({
          place: [callee, names[at] ?? `argument ${at + 1}`].filter(Boolean).join(", "),
          value,
        })),
      ),
    );
    const isFunction = own.some(({ kase }) => kase.steps);
    return [
      ...[...groupBy(places, ({ place }) => place)].map(
        ([place, all]) => `${place}: ${valuesWords(all.map(({ value }) => value))}.`,
      ),
      ...notes.map((note) => (isFunction ? `${name}: ${note}` : note)),
    ].flatMap((line) => wrap(line, "  - "));
  });
}

function mutantLines({ mutants: { caught, survivors, untried } }: Made): string[] {
  const rest = untried > 0 ? ` ${untried} more were not tried.` : "";
  const head = `We put ${counted(caught + survivors.length, "small edit")} into your solution, one at a time, and the tests catch ${caught}.${rest}`;
  if (survivors.length === 0) return wrap(head);
  const byLine = [...groupBy(survivors, ({ file, line }) => `${file}, line ${line}`)];
  return [
    ...wrap(`${head} These still pass, and may well be right too:`),
    ...byLine
      .slice(0, shownSurvivors)
      .flatMap(([place, [first, ...others]]) =>
        wrap(`${place}: ${first?.text}${others.length > 0 ? ` (and ${others.length} more there)` : ""}`, "  - "),
      ),
    ...(byLine.length > shownSurvivors
      ? wrap(
          `more on ${listed(
            byLine.slice(shownSurvivors).map(([place]) => place),
            6,
          )}`,
          "  - ",
        )
      : []),
  ];
}

export function madeLines(made: Made, folder: string): string[] {
  const { tests, hidden, drawn, unreached, notes, place } = made;
  const count = [...tests.values()].flat().length;
  const missed = unreached.map(
    ({ file, lines }) => `${file}, ${lines.length === 1 ? "line" : "lines"} ${listed(lines.map(String))}`,
  );
  return [
    ...wrap(
      `Made ${counted(count, "test")} in ${folder}, for 100 points, from ${counted(drawn, "drawn input")}. ${hidden} are hidden from students. Read them in ${join(folder, place)}${place === "cases" || hidden === 0 ? "" : " and hidden-calls.txt"}.`,
    ),
    ...notes.flatMap((note) => wrap(note)),
    "",
    "Assumed about the inputs:",
    ...assumptionLines(made),
    ...wrap(
      `Check that against your handout. To forbid an input, assert against it in the solution. To allow more, add an --example of it. Then delete ${folder}, and run init again.`,
    ),
    "",
    ...wrap(
      missed.length > 0
        ? `No test reaches ${missed.join("; ")}. Add an --example that does.`
        : "The tests reach every line of the solution.",
    ),
    ...mutantLines(made),
  ];
}
