import { written } from "../../calls/notation.js";
import { itemsOf, numberIn, text, textIn } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { between, type Draw, type Mood, oneOf } from "../values.js";
import { compareValues, type Domain, type Sequences } from "./domain.js";
import { drawNumber, numberAround, numberValue } from "./numbers.js";
import { drawText, relativeOf } from "./texts.js";

/** One test in the making. */
export interface Drawing {
  draw: Draw;
  mood: Mood;
  /** The plain values so far. Bugs show where a value comes again, and a key must do so to be found. */
  earlier: Value[];
  /** A number that is to be among them, where it may be. */
  aim?: number;
}

/** The domains of one parameter differ only in their reach, so an earlier value from any like place will do. */
function again({ draw, mood, earlier }: Drawing, domain: Domain): Value | undefined {
  const looksAlike = (value: string, seen: string[]): boolean =>
    seen.some((each) => /\d/.test(each) === /\d/.test(value) && /^\p{Lu}/u.test(each) === /^\p{Lu}/u.test(value));
  const fitting = earlier.filter((value) => {
    const number = numberIn(value);
    if (domain.kind === "number")
      return (
        number !== undefined &&
        number >= domain.least &&
        number <= domain.greatest &&
        (domain.decimals > 0 || value.kind === "whole")
      );
    return (
      domain.kind === "text" &&
      value.kind === "text" &&
      value.value.length >= domain.shortest &&
      value.value.length <= domain.longest &&
      looksAlike(value.value, domain.seen)
    );
  });
  // A character is mostly looked for in a text, and a word among its words.
  const pieces =
    domain.kind !== "text" || domain.style !== "letters"
      ? []
      : earlier
          .map(textIn)
          .flatMap((each) =>
            domain.longest === 1
              ? [
                  ...each.replaceAll(" ", ""),
                  ...(each.match(/(\S)(?=\1)/g) ?? []).flatMap((twice) => Array<string>(8).fill(twice)),
                ]
              : each.includes(" ")
                ? each.split(" ").filter(Boolean)
                : [],
          );
  if (pieces.length > 0 && between(draw, 0, 3) > 0) return text(oneOf(draw, pieces));
  const chance = mood === "ties" ? 5 : domain.kind === "text" ? 3 : 1;
  const value = fitting.length > 0 && between(draw, 0, 9) < chance ? oneOf(draw, fitting) : undefined;
  if (value && domain.kind === "text") return text(relativeOf(draw, textIn(value), domain));
  return value && domain.kind === "number" ? numberValue(domain, numberIn(value) ?? 0) : value;
}

export function drawLength(
  { draw, mood }: Drawing,
  { shortest, longest }: Pick<Sequences, "shortest" | "longest">,
): number {
  if (mood === "small" || between(draw, 0, 7) === 0) return between(draw, shortest, Math.min(longest, shortest + 2));
  return between(draw, Math.min(longest, Math.max(shortest, mood === "ties" ? 4 : 2)), longest);
}

function drawSequence(drawing: Drawing, domain: Sequences, wanted?: number): Value {
  const { draw, mood } = drawing;
  const { item, shape, isDistinct, usualOrder } = domain;
  const [kind, length] = [oneOf(draw, domain.kinds), wanted ?? drawLength(drawing, domain)];
  const widths = item.kind === "sequence" || item.kind === "text" ? item : { shortest: 1, longest: 1 };
  const width =
    shape === "square"
      ? length
      : shape && between(draw, Math.max(1, widths.shortest), Math.max(1, widths.shortest, Math.min(widths.longest, 5)));
  const isSame = mood === "ties" && !isDistinct && between(draw, 0, 7) === 0;
  const [items, keys] = [[] as Value[], new Set<string>()];
  for (let tries = 0; items.length < length && tries < 4 * length; tries++) {
    const next = (isSame && items[0]) || drawValue(drawing, item, width);
    const key = written((kind === "map" && itemsOf(next)[0]) || next);
    if (!keys.has(key) || !(isDistinct || kind === "map" || kind === "set")) items.push(next);
    keys.add(key);
  }
  const order = domain.order ?? (shape || kind === "map" ? 0 : oneOf(draw, [0, 0, 0, 0, 0, 0, 1, -1, usualOrder ?? 0]));
  return { kind, items: items.toSorted((a, b) => order * compareValues(a, b)) };
}

/** `length` is the one that a list or a text must have. */
export function drawValue(drawing: Drawing, domain: Domain, length?: number): Value {
  const { draw, mood, earlier, aim } = drawing;
  switch (domain.kind) {
    case "choice":
      return oneOf(draw, domain.values);
    case "either":
      return drawValue(drawing, oneOf(draw, domain.options), length);
    case "sequence":
      return drawSequence(drawing, domain, length);
    case "record": {
      const items = domain.fields.map((field) => drawValue(drawing, field));
      return { kind: domain.as, items: domain.isRange ? items.sort(compareValues) : items };
    }
    default: {
      if (domain.kind === "number" && aim !== undefined) return numberAround(draw, domain, aim);
      const fresh = (): Value =>
        domain.kind === "number" ? drawNumber(draw, domain, mood) : text(drawText(draw, domain, mood, length));
      const value = (length === undefined && again(drawing, domain)) || fresh();
      if (value.kind !== "text" || textIn(value) !== "") earlier.push(value);
      return value;
    }
  }
}
