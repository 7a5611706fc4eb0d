import { between, type Draw, type Mood, oneOf } from "../values.js";
import { isAsserted, keysFor, mayBeEmpty, type Place } from "./clues.js";
import { wallAbove } from "./numbers.js";

export interface Texts {
  kind: "text";
  seen: string[];
  /** `format` is a code, a date or the like, whose signs stay where they are. */
  style: "format" | "words" | "letters";
  /** The characters and the solution's own texts that may be put in. */
  alphabet: string[];
  extras: string[];
  mayChangeCase: boolean;
  /** Whether a character may be put anywhere, or taken out. */
  mayEdit: boolean;
  /** Whether a sign may stand inside a word. */
  mayJoin: boolean;
  /** It only tells one thing from another, so it may as well be a word. */
  isName: boolean;
  shortest: number;
  longest: number;
}

const lowerCase = [..."abcdefghijklmnopqrstuvwxyz"];
const stock =
  "a an it to the cat car dog zoo eye noon tree level apple queue banana rhythm yellow street letters".split(" ");

/** The few texts that a place can hold, if it is a choice among them. */
export function choicesOf(seen: string[], place: Place): string[] | undefined {
  const distinct = [...new Set(seen)];
  if (place.reach === "within")
    return seen.length >= 3 && 2 * distinct.length <= seen.length + 1 ? distinct : undefined;
  const all = place.clues.keys.map(({ text }) => text);
  const isAlike = (text: string): boolean => text !== "" && (text.length === 1) === (distinct[0]?.length === 1);
  const own = keysFor(place).filter(isAlike);
  const isKnown = (text: string): boolean => all.some((key) => key.toLowerCase() === text.toLowerCase());
  const isChoice =
    distinct.every((text) => /^\S+$/.test(text)) &&
    (distinct.every(isKnown) || (own.length > 0 && (!place.isChecked || place.isInner)));
  if (!isChoice) return undefined;
  const keys = own.length > 0 ? own : all.filter(isAlike);
  const cased = /\.(to)?(lower|upper)|IgnoreCase|casecmp/i.test(place.clues.source)
    ? keys.slice(0, 2).map((key) => key.toUpperCase())
    : [];
  return [...new Set([...distinct, ...keys, ...cased])];
}

export function textsOf(seen: string[], place: Place): Texts {
  const { reach, clues, isInner } = place;
  const [all, source] = [seen.join(""), reach === "within" ? "" : clues.source];
  const isOpen = reach === "bold" || (reach === "likely" && (isAsserted(place) || !!place.isChecked) && !isInner);
  const isFormat =
    seen.every((text) => /\d/.test(text) && !/\p{L}{3,} \p{L}{2}/u.test(text)) &&
    new Set(all.replace(/[01]/g, "")).size > 0;
  const keys =
    reach === "within" ? [] : clues.keys.map(({ text }) => text).filter((text) => text !== "" && text.length <= 12);
  const isOwnAlphabet = !/\p{Ll}/u.test(all) || (new Set(all).size <= 3 && all.length > 8);
  const mayChangeCase =
    !isOwnAlphabet &&
    (reach === "bold" ||
      /[lL]ower|[uU]pper|[cC]apital|IgnoreCase|case(fold|cmp|[- ]insens)|(letter|ignor\w+|any|of) case|'[AZ]'|A-Z/.test(
        source,
      ) ||
      /\S\p{Lu}/u.test(seen.join(" ").replace(/\p{Ll} \p{Lu}/gu, "aA")));
  const signs = reach === "bold" || /alpha|alnum|isLetter|punct|\[\^?a-z/i.test(source) ? [...",.!"] : [];
  const digits = reach === "bold" || /digit|alpha|alnum|isLetter|0-9|\\d/i.test(source) ? [..."079"] : [];
  const lengths = seen.map(({ length }) => length);
  const isOneCharacter = lengths.every((length) => length === 1);
  return {
    ...{ kind: "text", seen, style: isFormat ? "format" : /\S \S/.test(all) ? "words" : "letters", mayChangeCase },
    alphabet: [
      ...new Set([
        ...all.replace(/\s/g, ""),
        ...(isOwnAlphabet && !isFormat ? [] : /\p{Ll}/u.test(all) ? lowerCase : []),
        ...keys.filter((key) => key.length === 1 && key.trim() && (isOwnAlphabet || !isInner)),
      ]),
    ],
    extras: isInner ? [] : [...signs, ...digits, ...keys.filter((key) => /^\S+$/.test(key) && !isOwnAlphabet)],
    // A program may take a code or a time apart in any way that its form allows.
    mayEdit: isOpen && (!isFormat || reach === "bold" || !!place.isChecked),
    mayJoin: signs.length > 0 && !/strip|trim|punct/i.test(source),
    isName: !!isInner,
    shortest:
      reach === "within" || isOneCharacter
        ? Math.min(...lengths)
        : mayBeEmpty(place) || (isOpen && !isInner && isAsserted(place))
          ? 0
          : Math.min(1, ...lengths),
    longest:
      reach === "within" || isOneCharacter
        ? Math.max(...lengths)
        : Math.max(10, ...lengths.map((length) => length + 10)),
  };
}

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function inSomeCase(draw: Draw, word: string, { mayChangeCase }: Texts): string {
  return mayChangeCase ? oneOf(draw, [word, word, word.toLowerCase(), capitalised(word), word.toUpperCase()]) : word;
}

/** Mostly the same name again, and else one that a careless comparison takes for it, or fails to. */
export function relativeOf(draw: Draw, name: string, domain: Texts): string {
  if (!domain.isName || domain.style !== "letters" || !/^\p{L}\p{Ll}{2,}$/u.test(name) || name.length >= domain.longest)
    return name;
  return inSomeCase(draw, between(draw, 0, 4) === 0 ? `${name}s` : name, domain);
}

/** Each run of digits keeps its width where that is padded, and each of letters its case. */
function inFormat(draw: Draw, model: string, mood: Mood): string {
  return model.replace(/\d+|\p{L}+/gu, (run) => {
    if (!/\d/.test(run)) {
      const letter = (own: string): string =>
        /\p{Lu}/u.test(own) ? oneOf(draw, lowerCase).toUpperCase() : oneOf(draw, lowerCase);
      return /^\p{Lu}+$/u.test(run) && !/^[AP]M$/.test(run) && !/[ :]/.test(model)
        ? [...run].map(letter).join("")
        : run;
    }
    if (run.length > 4) return [...run].map((_, at) => between(draw, Number(at === 0), 9)).join("");
    const isClock = /^\d\d?:\d\d/.test(model);
    const most = isClock
      ? model.startsWith(`${run}:`)
        ? 23
        : 59
      : Math.min(wallAbove(Number(run)), 10 ** run.length - 1);
    const least = isClock ? 0 : run.length > 2 && !run.startsWith("0") ? 10 ** (run.length - 1) : 1;
    const number =
      mood === "ends" ? oneOf(draw, [least, most, isClock ? 12 : Number(run)]) : between(draw, least, most);
    return String(number).padStart(
      isClock || run.startsWith("0") || /\d[-/]\d+[-/]\d/.test(model) ? run.length : 0,
      "0",
    );
  });
}

function sentence(draw: Draw, domain: Texts, mood: Mood): string {
  const own = domain.seen.flatMap((text) => text.split(" ").filter(Boolean));
  const isPlain = own.some((word) => /^\p{Ll}{2}/u.test(word));
  const few = Array.from({ length: mood === "ties" ? 3 : 12 }, () =>
    isPlain && between(draw, 0, 5) === 0
      ? letters(draw, domain, "ties", between(draw, 1, 5))
      : oneOf(draw, isPlain && between(draw, 0, 2) ? stock : own),
  );
  const words = Array.from({ length: between(draw, 1, mood === "small" ? 2 : 7) }, () => {
    const [word, extra] = [
      inSomeCase(draw, oneOf(draw, few), domain),
      between(draw, 0, 5) === 0 ? oneOf(draw, [...domain.extras, ""]) : "",
    ];
    if (domain.mayJoin && between(draw, 0, 11) === 0) return `${word}${oneOf(draw, [..."'-"])}${oneOf(draw, stock)}`;
    return extra.length > 1 ? inSomeCase(draw, extra, domain) : word + extra;
  });
  const mirrored =
    mood === "low" && domain.mayEdit
      ? words
          .slice(0, 2)
          .map((word) => [...word].reverse().join(""))
          .reverse()
      : [];
  return (mirrored.length > 0 ? [...words.slice(0, 2), ...mirrored] : words).join(" ");
}

function letters(draw: Draw, domain: Texts, mood: Mood, width?: number): string {
  const { alphabet, shortest, longest, seen, extras } = domain;
  const isWordy = seen.every((text) => /^\p{L}\p{Ll}+$/u.test(text)) && alphabet.length > 20;
  const inOwnCase = (word: string): string =>
    seen.every((text) => /^\p{Lu}\p{Ll}/u.test(text)) ? capitalised(word.toLowerCase()) : word;
  if (
    width === undefined &&
    isWordy &&
    (domain.isName || mood === "any" || mood === "near" || between(draw, 0, 2) === 0)
  )
    return inSomeCase(draw, inOwnCase(oneOf(draw, [...seen, ...stock])), domain);
  const own = [...seen.join("").replace(/\s/g, ""), ...extras.flatMap((extra) => [...extra])];
  const few = Array.from({ length: mood === "any" ? 12 : between(draw, 1, 4) }, () =>
    oneOf(
      draw,
      between(draw, 0, 1) && own.length > 0 ? own : [...alphabet, ...seen.slice(0, Number(alphabet.length === 0))],
    ),
  );
  const length =
    width ??
    between(
      draw,
      Math.max(1, shortest),
      Math.max(1, shortest, mood === "small" ? Math.min(2, longest) : Math.min(longest, 12)),
    );
  const drawn = Array.from({ length }, () => inSomeCase(draw, oneOf(draw, few), domain));
  // Chance hardly ever gives a palindrome.
  return inOwnCase(
    (mood === "low" ? drawn.map((letter, at) => drawn[Math.min(at, length - 1 - at)] ?? letter) : drawn).join(""),
  );
}

function edited(draw: Draw, text: string, domain: Texts): string {
  const all = [...text];
  const at = oneOf(draw, [0, all.length - 1, all.length, between(draw, 0, all.length)]);
  const own = all[at] ?? "";
  const other = oneOf(draw, [
    ...domain.extras,
    ..."aZ5 ",
    own,
    own === own.toLowerCase() ? own.toUpperCase() : own.toLowerCase(),
  ]);
  return all.toSpliced(Math.max(0, at), ...oneOf<[number, ...string[]]>(draw, [[1], [1, other], [0, other]])).join("");
}

/** Chance hardly ever gives a text with a structure, such as a formula, so the examples are nested and stirred. */
function recombined(draw: Draw, seen: string[]): string {
  const all = [...oneOf(draw, seen)];
  const at = between(draw, 1, Math.max(1, all.length - 1));
  if (between(draw, 0, 1) === 0) return all.toSpliced(at, 0, oneOf(draw, seen)).join("");
  const swapped = oneOf(draw, [at, all.length - 1]);
  return all.toSpliced(swapped - 1, 2, ...all.slice(swapped - 1, swapped + 1).reverse()).join("");
}

export function drawText(draw: Draw, domain: Texts, mood: Mood, width?: number): string {
  const { style, seen, shortest, longest, mayEdit } = domain;
  if (width !== undefined) return letters(draw, domain, "any", width);
  if (mood === "small" && shortest === 0 && (mayEdit || style !== "format") && between(draw, 0, 2) === 0) return "";
  const isStructured = style !== "format" && seen.every((text) => /[^\p{L}\d ,.!?'-]/u.test(text));
  const stirred = isStructured && between(draw, 0, 2) === 0 ? recombined(draw, seen) : undefined;
  if (stirred && stirred.length <= longest) return stirred;
  const isNear = mood === "near" && mayEdit;
  const plain = isNear
    ? oneOf(draw, seen)
    : style === "format"
      ? inFormat(draw, oneOf(draw, seen), mood)
      : (style === "words" ? sentence : letters)(draw, domain, mood);
  const text =
    isNear || (mayEdit && between(draw, 0, style === "format" ? 1 : 4) === 0) ? edited(draw, plain, domain) : plain;
  return text.length >= shortest && text.length <= longest ? text : oneOf(draw, seen);
}

export function smallerTexts({ style, shortest }: Texts, text: string): string[] {
  if (style === "format") return [];
  const [gap, all] = text.includes(" ") ? [" ", text.split(" ")] : ["", [...text]];
  const half = all.length >> 1;
  const cuts = [all.slice(half), all.slice(0, half), ...all.map((_, at) => all.toSpliced(at, 1))];
  return [...new Set(cuts.map((each) => each.join(gap)))].filter(
    (each) => each !== text && each.length >= Math.min(1, shortest),
  );
}
