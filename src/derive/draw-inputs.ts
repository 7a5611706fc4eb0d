import fc from "fast-check";
import { groupBy } from "../model/group-by.js";
import type { Reach } from "./fields.js";
import { type Input, linesIn, withText } from "./input.js";
import { compare } from "./properties.js";
import { resizings } from "./resize.js";
import type { Shape } from "./shape.js";
import { between, type Draw, drawValue, type Mood, moods, oneOf } from "./values.js";

/** A new input, and which of the instructor's it started from. */
export interface Drawn {
  input: Input;
  origin: number;
  reach: Reach;
}

/** Many draws lack something that the instructor's inputs share, and are thrown away. */
const drawsPerInput = 8;
const maxResizings = 4;

function resized(draw: Draw, shape: Shape, start: Input): Input {
  const grows = draw(fc.boolean);
  let input = start;
  for (let times = Math.max(0, between(draw, -2, maxResizings)); times > 0; times--) {
    const ways = resizings(shape, input, grows);
    if (ways.length > 0) input = oneOf(draw, ways)();
  }
  return input;
}

/** The input with new values: as they were drawn, and with each list sorted either way, in case it has to be. */
function refilled(draw: Draw, shape: Shape, input: Input, mood: Mood, reach: Reach): Input[] {
  const earlier = new Map<string, string[]>();
  const places = shape.freePlacesIn(input).map((place) => {
    const { field, text } = place;
    const drawn = earlier.get(field.kind) ?? [];
    // Marks and keywords give an input its structure, so most of them stay.
    if ((field.kind === "choice" || mood === "near") && between(draw, 0, 3) > 0) return place;
    const isTie = mood === "ties" && drawn.length > 0 && field.kind !== "choice" && draw(fc.boolean);
    const value = isTie ? oneOf(draw, drawn) : drawValue(draw, field, text, mood, reach);
    earlier.set(field.kind, [...drawn, value]);
    return { ...place, text: value };
  });
  return [0, 1, -1].map((direction) => {
    const result = input.map((line) => [...line]);
    for (const alike of groupBy(places, ({ role }) => role).values()) {
      const texts = alike.map(({ text }) => text).sort((a, b) => direction * compare(a, b));
      for (const [at, { row, column }] of alike.entries())
        result[row]?.splice(column, 1, { gap: input[row]?.[column]?.gap ?? "", text: texts[at] ?? "" });
    }
    return result;
  });
}

/** Inputs in which a number, or the distance between two, is one of the solution's own constants or next to one. */
function* atBoundaries(shape: Shape, constants: number[], offset: number, reach: Reach): Iterable<Drawn> {
  const roles = new Set<string>();
  for (const [origin, start] of shape.inputs.entries()) {
    const numbers = shape.freePlacesIn(start).filter(({ field }) => field.kind === "number");
    const singles = numbers.filter(({ isInList, isInBody }) => !isInList && !isInBody);
    for (const place of numbers) {
      const before = singles[singles.indexOf(place) - 1];
      for (const [constant, base] of constants.flatMap(
        (each) =>
          [
            [each, undefined],
            [each, before],
          ] as const,
      )) {
        const name = `${place.role} ${constant} ${base?.role}`;
        const value = String(constant + offset + Number(base?.text ?? 0));
        const input = roles.has(name)
          ? undefined
          : shape.completed(withText(start, place.row, place.column, value), reach);
        if (!input) continue;
        roles.add(name);
        yield { input, origin, reach };
      }
    }
  }
}

/** Up to `count` different inputs that the instructor has not got. The same seed gives the same ones. */
export function drawInputs(
  shape: Shape,
  { count, seed, reach, constants }: { count: number; seed: number; reach: Reach; constants: number[] },
): Drawn[] {
  const keyOf = (input: Input): string => linesIn(input).join("\n");
  const known = new Set(shape.inputs.map(keyOf));
  const kept: Drawn[] = [];
  const keep = (drawn: Drawn, room: number): void => {
    // Going beyond the instructor's range is worth it only for what cannot be had within it.
    const isNew = !known.has(keyOf(drawn.input)) && (reach === "within" || !shape.completed(drawn.input, "within"));
    if (isNew && kept.length < room) kept.push(drawn);
    known.add(keyOf(drawn.input));
  };
  for (const offset of [0, 1, -1])
    for (const drawn of atBoundaries(shape, constants, offset, reach)) keep(drawn, count / 2);
  for (const [at, draw] of fc.sample(fc.gen(), { seed, numRuns: drawsPerInput * count, unbiased: true }).entries()) {
    if (kept.length === count) break;
    const origin = (at + Math.floor(at / moods.length)) % shape.inputs.length;
    const sized = resized(draw, shape, shape.inputs[origin] ?? []);
    const drafts = refilled(draw, shape, sized, moods[at % moods.length] ?? "any", reach);
    const input = drafts.map((draft) => shape.completed(draft, reach)).find(Boolean);
    if (input) keep({ input, origin, reach }, count);
  }
  return kept;
}
