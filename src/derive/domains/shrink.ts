import { isCollection, itemsOf, numberIn, text, textIn } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { areDistinct, type Domain, isInOrder, lengthOf, type Sequences } from "./domain.js";
import { smallerNumbers } from "./numbers.js";
import { smallerTexts } from "./texts.js";

function withoutColumn(row: Value, at: number): Value {
  return isCollection(row)
    ? { ...row, items: row.items.toSpliced(at, 1) }
    : text([...textIn(row)].toSpliced(at, 1).join(""));
}

function* smallerItems(domain: Sequences, items: Value[]): Iterable<Value[]> {
  const { shape, item } = domain;
  const half = items.length >> 1;
  if (!shape && half > 1) yield* [items.slice(half), items.slice(0, half)];
  for (const at of items.keys())
    yield items.toSpliced(at, 1).map((row) => (shape === "square" ? withoutColumn(row, at) : row));
  const width = items[0] ? lengthOf(items[0]) : 0;
  for (let at = 0; shape === "rectangle" && width > 1 && at < width; at++)
    yield items.map((row) => withoutColumn(row, at));
  for (const [at, own] of items.entries())
    for (const smaller of smallerValues(item, own))
      if (!shape || lengthOf(smaller) === width) yield items.with(at, smaller);
}

/** Values that are a little smaller, the boldest cut first. They keep the order and the shape that the domain has. */
export function* smallerValues(domain: Domain, value: Value): Iterable<Value> {
  if (domain.kind === "either") for (const option of domain.options) yield* smallerValues(option, value);
  if (domain.kind === "number" && numberIn(value) !== undefined) yield* smallerNumbers(domain, value);
  if (domain.kind === "text" && value.kind === "text") yield* smallerTexts(domain, value.value).map(text);
  if (!isCollection(value)) return;
  if (domain.kind === "record" && domain.fields.length === value.items.length) {
    for (const [at, field] of domain.fields.entries()) {
      for (const smaller of smallerValues(field, value.items[at] as Value)) {
        const items = value.items.with(at, smaller);
        if (!domain.isRange || isInOrder(items, 1)) yield { ...value, items };
      }
    }
  }
  if (domain.kind !== "sequence") return;
  for (const items of smallerItems(domain, value.items)) {
    const keys = value.kind === "map" ? items.flatMap((pair) => itemsOf(pair)[0] ?? []) : items;
    const mayRepeat = !domain.isDistinct && (value.kind === "list" || value.kind === "tuple");
    if (
      items.length >= Math.min(1, domain.shortest) &&
      isInOrder(items, domain.order ?? 0) &&
      (mayRepeat || areDistinct(keys))
    )
      yield { ...value, items };
  }
}
