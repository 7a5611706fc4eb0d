import fc from "fast-check";
import { type Field, type Reach, rangeOf } from "./fields.js";

/** Draws from fast-check, one value at a time. */
export type Draw = fc.GeneratorValue;

/** How the values of one input are chosen. Bugs hide where all values are low, or equal, or at the ends of their range. */
export const moods = ["any", "ties", "low", "any", "ends", "near", "small"] as const;
export type Mood = (typeof moods)[number];

export const between = (draw: Draw, min: number, max: number): number => draw(fc.integer, { min, max });
export const oneOf = <T>(draw: Draw, values: readonly T[]): T => values[between(draw, 0, values.length - 1)] as T;

function drawNumber(draw: Draw, field: Field & { kind: "number" }, own: string, mood: Mood, reach: Reach): string {
  const [least, greatest] = rangeOf(field, reach);
  const like = Number(oneOf(draw, field.seen));
  // In a range of many sizes, an even draw would give only the largest.
  const usual = 2 * Math.abs(like) + 10;
  const ranges: Partial<Record<Mood, [number, number]>> = {
    low: [least, least < 0 && greatest > 0 ? -(10 ** -field.decimals) : least + (greatest - least) / 4],
    near: [Number(own) - 2, Number(own) + 2],
    small: [Math.max(least, 0) - 3, Math.max(least, 0) + 5],
  };
  if (mood === "ends")
    return String(
      oneOf(
        draw,
        [least, greatest, 0, least + 1, like].filter((end) => end >= least && end <= greatest),
      ),
    );
  const [low, high] = ranges[mood] ?? [-usual, usual];
  const decimals = oneOf(draw, field.seen).split(".")[1]?.length ?? 0;
  const [min, max] = [
    Math.ceil(Math.max(low, least) * 10 ** decimals),
    Math.floor(Math.min(high, greatest) * 10 ** decimals),
  ];
  return min > max ? own : (between(draw, min, max) / 10 ** decimals).toFixed(decimals);
}

function drawWord(draw: Draw, field: Field & { kind: "word" }, own: string, mood: Mood): string {
  const model = oneOf(draw, field.seen);
  // Few letters make for repeats.
  const letters = [...(mood === "any" ? field.letters : oneOf(draw, field.seen).toLowerCase())];
  const inCaseOf = (other: string, word: string[]): string =>
    word
      .map((letter, at) => (/\p{Lu}/u.test(other[at] ?? other.at(-1) ?? "") ? letter.toUpperCase() : letter))
      .join("");
  if (mood === "near")
    return inCaseOf(own, [...own.toLowerCase()].with(between(draw, 0, [...own].length - 1), oneOf(draw, letters)));
  const length = between(
    draw,
    field.shortest,
    mood === "small" ? Math.min(field.shortest + 1, field.longest) : field.longest,
  );
  const fresh = Array.from({ length }, () => oneOf(draw, letters));
  const mirrored = fresh.map((_, at) => fresh[Math.min(at, length - 1 - at)] ?? "");
  return inCaseOf(model, mood === "ends" ? mirrored : fresh);
}

/** A value for a token that holds `own` so far. */
export function drawValue(draw: Draw, field: Field, own: string, mood: Mood, reach: Reach): string {
  if (field.kind === "number") return drawNumber(draw, field, own, mood, reach).padStart(field.width, "0");
  if (field.kind === "word") return drawWord(draw, field, own, mood);
  if (field.kind !== "digits") return oneOf(draw, field.seen);
  // Its length and its leading zeros may matter, so one digit changes and they stay.
  const changed = between(draw, own.search(/[1-9]|.$/), own.length - 1);
  const least = Number(changed === own.search(/[1-9]/));
  return /^\d+$/.test(own) ? `${own.slice(0, changed)}${between(draw, least, 9)}${own.slice(changed + 1)}` : own;
}
