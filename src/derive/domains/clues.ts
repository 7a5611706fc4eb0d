// What a solution's source says of the inputs that its task allows. One example shares too little to tell.

/**
 * How far drawn values may go. `within` keeps to all that the given ones share. `likely` adds what the solution gives
 * reason to allow, and `bold` what it may only happen to accept.
 */
export type Reach = "within" | "likely" | "bold";

export interface Clues {
  /** The part of the source that is about these inputs, with its comments. */
  source: string;
  /** The conditions that it asserts, or throws on. */
  assertions: string[];
  numbers: number[];
  /** The numbers that it compares with or divides by. */
  limits: { number: number; isDivisor: boolean; line: string }[];
  /** The texts that it compares with or looks up, each with its line. */
  keys: { text: string; line: string }[];
}

export const noClues: Clues = { source: "", assertions: [], numbers: [], limits: [], keys: [] };

/** Where a value stands. */
export interface Place {
  /** The parameter's name. Typed input has none. */
  name: string;
  clues: Clues;
  reach: Reach;
  /** It is an item of a collection, or something that an object is told. */
  isInner?: boolean;
  /** It is the only value that is given, so every number in the source is about it. */
  isAlone?: boolean;
  /** Its function answers yes or no, so it is there to be given what is wrong too. */
  isChecked?: boolean;
}

const signedNames =
  /^(num(ber)?s|xs|ys|val(ue)?s|lst|list|seq(uence)?|arr(ay)?|items|data|ints|integers|elements|matrix|grid|rows|vec(tor)?|[abv])\d?$|temp|change|profit|balance|delta|diff|offset|coord|point|celsius|reading/i;
const unsignedNames =
  /price|cost|\bages?\b|weight|count|score|mark|grade|length|size|time|minute|hour|day|amount|digit|vote|distance|quantit|stock/i;
const positiveNames = /^(k|base|step|size|width|height|rows|cols|columns|divisor|capacity|window)$|month|day|year/i;

const spoken = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
const mentions = (text: string, name: string): boolean => text.split(/\W+/).includes(name);

/** Whether the solution says itself which values are allowed here, so that whatever it accepts is. */
export function isAsserted({ name, clues: { assertions } }: Place): boolean {
  const beyondLength = (text: string): string =>
    text.replace(
      /\b(len|strlen)\(\w+\)|\w+\.(length|size|isEmpty|empty)\b|^\W*(assert|if)\W+(not )?\w+\W*(,.*)?$/gs,
      "",
    );
  return assertions.some((text) => name === "" || mentions(beyondLength(text), name));
}

/** A search for the largest that starts at 0 takes for granted that nothing is below it. */
function startsFromZero({ source }: Clues): boolean {
  const starts = [...source.matchAll(/(\w+)\s*=\s*(0|-1|0\.0)\b(?!\.)/g)].map(([, name]) => name);
  return starts.some(
    (name) =>
      (name?.length ?? 0) > 1 && new RegExp(`>=?\\s*${name}\\b|\\b${name}\\s*=\\s*(Math\\.|f)?max\\(`).test(source),
  );
}

export function mayBeNegative(place: Place): boolean {
  const { name, clues, reach, isInner } = place;
  if (reach === "bold") return true;
  if (/non-?\s?negative|not (be )?negative|never negative|no negative|natural number|unsigned/i.test(clues.source))
    return false;
  if (isAsserted(place) && (name !== "" || clues.numbers.some((number) => number < -1) || !startsFromZero(clues)))
    return true;
  if (/\bnegatives?\b|below zero/i.test(clues.source) && !unsignedNames.test(spoken(name))) return true;
  if (startsFromZero(clues) || /\bpositive\b/i.test(clues.source) || unsignedNames.test(spoken(name))) return false;
  // Languages differ in what they make of a negative remainder.
  if (/[\w)\]] ?%=? ?[\w(]/.test(clues.source.replace(/"[^"\n]*"/g, "")) || /\w ?\/\/ ?\w/.test(clues.source))
    return false;
  return isInner
    ? signedNames.test(name) || (name !== "" && clues.assertions.length > 0)
    : /^[abcxyz]\d?$|temp|celsius/.test(name);
}

export function mayBeZero(place: Place): boolean {
  const { name, clues, reach, isInner } = place;
  if (reach === "bold" || isAsserted(place)) return true;
  if (/(?<!non-?)\bpositive\b|at least (1|one)\b/i.test(clues.source)) return false;
  // A list is ended by -1 because 0 may be in it.
  if (isInner && /[!=]= ?-1\b/.test(clues.source)) return true;
  return name !== "" && (isInner || !positiveNames.test(spoken(name)));
}

export function mayBeEmpty(place: Place): boolean {
  const { name, clues, reach, isInner } = place;
  if (reach === "bold") return true;
  if (isInner || /non-?\s?empty|not (be )?empty|never empty|at least (1|one)\b/i.test(clues.source)) return false;
  // Nothing has a largest or a first, whatever the solution happens to give.
  const seeksOne = /max|min(?!u)|best|largest|smallest|longest|shortest|highest|lowest|most|average|mean/i.test(
    clues.source,
  );
  return isAsserted(place) || /\bempty\b/i.test(clues.source) || (name !== "" && !seeksOne);
}

/** The sizes up to which the solution works on a value. */
export function limitsFor({ name, clues, isAlone, isInner }: Place): number[] {
  return clues.limits.flatMap(({ number, isDivisor, line }) =>
    (isAlone && !isInner) || (name !== "" && mentions(line, name)) ? number * (isDivisor ? 2.5 : 1) : [],
  );
}

/** Where answers turn: at a number that is compared with, and at the multiples of a divisor. */
export function turnsIn({ limits }: Clues): number[] {
  const turns = limits.flatMap(({ number, isDivisor }) => (isDivisor ? [number, 2 * number] : number));
  return [...new Set(turns)].filter((number) => Math.abs(number) > 2);
}

/** A text that is cut at `limit - 3` takes for granted that the limit is more than 3. */
export function leastFor({ name, clues }: Place): number {
  const cut = new RegExp(`(:|(slice|substr(ing)?)\\(\\w+,) *${name} *- *(\\d+)`).exec(clues.source);
  return name !== "" && cut ? Number(cut[4]) + 1 : 0;
}

/** An example is often sorted, or free of repeats, only because that is how people write a list. */
export function needsOrder({ clues }: Place): boolean {
  return /(?<!is_?)sorted\b(?!\()|ascending|descending|increasing|decreasing|binary|bisect|merge|search/i.test(
    clues.source,
  );
}

export function needsDistinct({ clues }: Place): boolean {
  return /\b(are|all|of) (distinct|different|unique)|no (two|ties?|duplicates?|repeats?)\b|len\(set\(\w+\)\) ==/i.test(
    clues.source,
  );
}

/** The texts that a parameter is held against, if it is one of a few. */
export function keysFor({ name, clues }: Place): string[] {
  const own = clues.keys.filter(({ line }) => name !== "" && mentions(line, name));
  const isLookedUp =
    name !== "" && new RegExp(`\\[${name}\\]|(switch|match) ?\\(?${name}\\b|get\\(${name}\\b`).test(clues.source);
  return [...new Set((own.length > 0 && !isLookedUp ? own : isLookedUp ? clues.keys : []).map(({ text }) => text))];
}
