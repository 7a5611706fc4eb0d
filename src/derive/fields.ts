import { isNumber, isWord } from "../compare/tokens.js";
import { isAlike } from "./input.js";

/**
 * How far a derived input may go from the instructor's. `within` keeps each number and size in the range that was seen,
 * `below` also goes down to the least with the same sign, and `above` up to twice the greatest.
 */
export type Reach = "within" | "below" | "above";

/** What the tokens of one role have in common. */
export type Field = { seen: string[] } & (
  | { kind: "fixed" | "choice" | "digits" }
  | { kind: "word"; letters: string; shortest: number; longest: number }
  | { kind: "number"; least: number; greatest: number; decimals: number; width: number }
);

const [lowerCase, fewLetters] = ["abcdefghijklmnopqrstuvwxyz", 6];
const cases = [/^\p{Ll}+$/u, /^\p{Lu}+$/u, /^\p{Lu}\p{Ll}*$/u];

/** `keywords` are words that the solution knows, which no made-up word could stand for. */
export function fieldOf(texts: string[], keywords: ReadonlySet<string>): Field {
  const seen = [...new Set(texts)];
  const [first = ""] = seen;
  if (isAlike(texts)) return { kind: "fixed", seen };
  if (isNumber(first)) {
    // The parts of a date or a time are padded with zeros.
    const isPadded =
      seen.some((text) => /^0\d+$/.test(text)) && first.length <= 4 && isAlike(seen.map(({ length }) => length));
    if (!isPadded && seen.some((text) => /^0\d|\d{16}|[e+]/i.test(text))) return { kind: "digits", seen };
    const values = seen.map(Number);
    const decimals = Math.max(...seen.map((text) => text.split(".")[1]?.length ?? 0));
    return {
      kind: "number",
      seen,
      least: Math.min(...values),
      greatest: Math.max(...values),
      decimals,
      width: isPadded ? first.length : 0,
    };
  }
  if (
    !isWord(first) ||
    2 * seen.length <= texts.length ||
    seen.some((text) => text.length > 1 && keywords.has(text.toLowerCase()))
  )
    return { kind: "choice", seen };
  const own = [...new Set(seen.join("").toLowerCase())].join("");
  const lengths = seen.map(({ length }) => length);
  const letters = own.length <= fewLetters ? own : lowerCase;
  return { kind: "word", seen, letters, shortest: Math.min(...lengths), longest: Math.max(...lengths) };
}

export function rangeOf({ least, greatest }: { least: number; greatest: number }, reach: Reach): [number, number] {
  if (reach === "above") return [least, greatest > 0 ? 2 * greatest + 2 : greatest];
  return [reach === "below" ? Math.min(least, 1) : least, greatest];
}

export function admits(field: Field, text: string, reach: Reach): boolean {
  if (field.kind === "word") {
    const hasUsualCase = cases.every(
      (pattern) => pattern.test(text) || !field.seen.every((each) => pattern.test(each)),
    );
    return hasUsualCase && text.length <= field.longest && text.length >= (reach === "below" ? 1 : field.shortest);
  }
  if (field.kind === "digits")
    return isNumber(text) && (!/^0\d/.test(text) || field.seen.some((each) => /^0\d/.test(each)));
  if (field.kind !== "number") return field.seen.includes(text);
  const [least, greatest] = rangeOf(field, reach);
  return (
    text.length >= field.width &&
    Number(text) >= least &&
    Number(text) <= greatest &&
    (text.split(".")[1]?.length ?? 0) <= field.decimals
  );
}
