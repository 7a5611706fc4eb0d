import type { Reach } from "./fields.js";
import { rangeOf } from "./fields.js";
import { type Input, withText } from "./input.js";
import { resizings } from "./resize.js";
import type { Shape } from "./shape.js";

function* drafts(shape: Shape, input: Input, reach: Reach): Iterable<Input> {
  for (const resize of resizings(shape, input, false)) yield resize();
  const places = shape.freePlacesIn(input);
  const numbers = places.flatMap(({ field, ...place }) => {
    if (field.kind !== "number") return [];
    const [least, greatest] = rangeOf(field, reach);
    return { ...place, excess: Number(place.text) - Math.min(Math.max(0, least), greatest) };
  });
  const lowered = (some: typeof numbers, by: number): Input =>
    some.reduce(
      (draft, { row, column, text }) => withText(draft, row, column, String(Number((Number(text) - by).toFixed(9)))),
      input,
    );
  // Where a failure needs two numbers to be equal, or so far apart, they can only go down together.
  const together = numbers.flatMap((place, at) => [
    numbers.filter(({ text }) => text === place.text),
    numbers.slice(at, at + 2),
  ]);
  for (const some of [...together.filter(({ length }) => length > 1), ...numbers.map((place) => [place])]) {
    const [excess = 0] = some.map((place) => place.excess).sort((a, b) => Math.abs(a) - Math.abs(b));
    if (some.some((place) => place.excess * excess <= 0)) continue;
    for (const by of new Set([
      excess,
      excess % 1,
      Math.trunc(excess / 2),
      Math.abs(excess) > 1 ? Math.sign(excess) : 0,
    ]))
      if (by !== 0) yield lowered(some, by);
  }
  for (const { field, row, column, text } of places) {
    const shorter =
      field.kind === "word" && text.length > 1 ? [text.slice(1, -1), text.slice(1), text.slice(0, -1)] : [];
    for (const word of shorter.filter(Boolean)) yield withText(input, row, column, word);
  }
}

/** Inputs of the same shape that are a little smaller, the boldest cut first. */
export function* smallerInputs(shape: Shape, input: Input, reach: Reach): Iterable<Input> {
  for (const draft of drafts(shape, input, reach)) {
    const smaller = shape.completed(draft, reach);
    if (smaller) yield smaller;
  }
}
