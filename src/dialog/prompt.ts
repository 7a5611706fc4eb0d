import { patternOf, plainLines } from "../readers/lines.js";

/** The last words before a wait, by which the same wait is known again. */
export class Prompt {
  readonly text: string;
  /** A bare `>` says nothing of what a wait is for. */
  readonly hasWords: boolean;
  private readonly tail: string;
  private matcher?: RegExp;

  /** `data` is the characters in the text that are values, not words. */
  constructor(
    printed: string,
    private readonly data: string = "",
  ) {
    const lines = plainLines(printed.trimEnd().slice(-1000)).slice(-3);
    const at = lines.findLastIndex((line) => line.match(/\p{L}/gu)?.some((letter) => !data.includes(letter)));
    this.text = lines.slice(at).join(" ");
    this.tail = lines.join(" ");
    this.hasWords = at >= 0;
  }

  get pattern(): string {
    return patternOf(this.text, this.data);
  }

  /** Whether another prompt ends in these words. */
  fits(other: Prompt): boolean {
    this.matcher ??= new RegExp(this.text === "" ? "^$" : `(?<!\\p{L})${this.pattern}$`, "u");
    return this.matcher.test(other.tail);
  }
}

export const asksForAKey: RegExp =
  /(please )?\b(press|hit) +(the |any |a )?\W?(enter|return|key)\b|\b(pulse|presione|pressione|premi|appuyez|drücken)\b.*\b(tecla|tasto|touche|taste)\b/i;

const pair = /(?<![\p{L}\d])(\p{L}{1,4}|\d)['"\])]? ?(?:[/|]| or ) ?['"[(]?(\p{L}{1,4}|\d)(?![\p{L}\d])/gu;

/** Such as `y/n`, `(s)/(n)` or `yes or no`. */
function lastPairIn(prompt: string): string[] {
  return [...prompt.matchAll(pair)].at(-1)?.slice(1) ?? [];
}

/** The words for yes and no that a prompt offers, in that order. Most languages' no starts with an n. */
export function yesAndNo(prompt: string): [string, string] | undefined {
  const [first = "", second = ""] = lastPairIn(prompt);
  const isNo = (word: string): boolean => /^([nн](o|on|ein|ee|ej|ie|ão|ao|ет)?|0)$/iu.test(word);
  if (isNo(first) === isNo(second)) return undefined;
  return isNo(second) ? [first, second] : [second, first];
}

/** What a person might type to get past a wait, the likeliest first. The words only set the order of trying. */
export function repliesTo(prompt: string): string[] {
  const offered = [
    ...(yesAndNo(prompt) ?? []),
    ...(asksForAKey.test(prompt) ? [""] : []),
    ...lastPairIn(prompt),
    ...[...prompt.matchAll(/['"[(](\p{L}{1,8})['"\])]/gu)].map(([, word = ""]) => word),
  ];
  const keys = prompt.match(/(?<![\p{L}\d'’])(\d|\p{L})(?![\p{L}\d])/gu) ?? [];
  return [...new Set([...offered.slice(0, 4), "", "y", "n", ...keys.slice(-2), "yes", "no"])];
}
