import { isMarkedAsDebug, patternOf, plainLines, wordedLike } from "./lines.js";

/** A reply whose right answer is known. */
export interface AnswerSample {
  printed: string;
  /** A whole number, or a short text such as one character. */
  answer: string | number;
}

/** One place where a program puts its answer, as patterns from the strictest to the loosest. */
type Slot = RegExp[];

const maxLines = 200;

function distinct(texts: string[]): string[] {
  return [...new Set(texts)];
}

function readingsOf(pattern: RegExp, lines: string[]): string[] {
  return distinct(lines.flatMap((line) => pattern.exec(line)?.[1] ?? []));
}

function patternsRound(before: string, after: string, isNumber: boolean, data: string): RegExp[] {
  const lastWords = /\p{L}+[^\p{L}\d]*$/u.exec(before)?.[0];
  const [lead, trail] = [`^${patternOf(before, data)}`, `${patternOf(after, data)}$`];
  const number = "(?<![\\d.])(-?\\d+(?:\\.\\d+)?)(?!\\d)";
  const [whole, alone] = isNumber ? [number, number] : [before || after ? "(\\S+?)" : "(\\S)", "(\\S)(?![\\p{L}\\d])"];
  const sources = [
    lead + whole + trail,
    ...(before ? [lead + alone] : []),
    ...(/\p{L}/u.test(after) ? [`(?<![\\p{L}\\d])${alone}${trail}`] : []),
    ...(lastWords ? [patternOf(lastWords, data) + alone] : []),
  ];
  return sources.map((source) => new RegExp(source, "u"));
}

/** A number that is always one off counts as well, since it is either the answer, wrong, or a second guess at it. */
function isAnswer(text: string, answer: string | number): boolean {
  return typeof answer === "number" ? Math.abs(Number(text) - answer) <= 1 : text === answer;
}

/**
 * Finds the real answer among debug lines, echoes and prompts, in any language. It learns where one program puts it:
 * at each place that holds the right answer, and no other, in every sample.
 */
export class AnswerReader {
  private constructor(
    private readonly slots: Slot[],
    /** Lines that are the same whatever the answer. */
    private readonly constant: Set<string>,
    private readonly noise: RegExp[],
  ) {}

  /** Give two or more samples with different answers. `data` is the characters in them that are values, not words. */
  static learn(samples: AnswerSample[], data = ""): AnswerReader {
    const texts = samples.map(({ printed }) => plainLines(printed).slice(-maxLines));
    const constant = new Set(texts[0]?.filter((line) => texts.every((lines) => lines.includes(line))));
    const varying = texts.map((lines) => lines.filter((line) => !constant.has(line)));
    const holds = (pattern: RegExp): boolean =>
      samples.every(({ answer }, at) => {
        const [reading, another] = readingsOf(pattern, varying[at] ?? []);
        return reading !== undefined && another === undefined && isAnswer(reading, answer);
      });

    const { answer = "" } = samples[0] ?? {};
    const isNumber = typeof answer === "number";
    const found = (varying[0] ?? []).flatMap((line) =>
      [...line.matchAll(isNumber ? /\d+(\.\d+)?/g : new RegExp(patternOf(answer), "gu"))]
        .filter(([text]) => isAnswer(text, answer))
        .map(({ 0: text, index }) =>
          patternsRound(line.slice(0, index), line.slice(index + text.length), isNumber, data),
        )
        .map((patterns) => ({ line, slot: patterns.filter(holds) }))
        .filter(({ slot }) => slot.length > 0),
    );
    const real = found.filter(({ line }) => !isMarkedAsDebug(line));
    const slots = (real.length > 0 ? real : found).map(({ slot }) => slot);
    if (slots.length === 0) return new AnswerReader([], new Set(), []);
    const others = texts.flat().filter((line) => !slots.flat().some((pattern) => pattern.test(line)));
    const noise = distinct(others.filter((line) => line.length > 1)).map((line) => wordedLike(line, data));
    return new AnswerReader(slots, constant, noise);
  }

  /** What stands where the answer belongs. More than one means that several answers were offered. */
  answersIn(printed: string): string[] {
    const lines = this.unusualLinesIn(printed);
    const readingsAt = (slot: Slot): string[] =>
      slot.map((pattern) => readingsOf(pattern, lines)).find((readings) => readings.length > 0) ?? [];
    return distinct(this.slots.flatMap(readingsAt));
  }

  /** The lines that are not like those which stood round the answer in the samples. */
  unusualLinesIn(printed: string): string[] {
    return plainLines(printed).filter(
      (line) => !this.constant.has(line) && !this.noise.some((known) => known.test(line)),
    );
  }
}
