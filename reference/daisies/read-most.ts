import { isMarkedAsDebug, wordedLike } from "gridgrade";
import { daisiesAt, type Field, type Spot, size } from "./solution.js";

export interface Most {
  spots: Spot[];
  /** The numbers that could be the count; none if the program does not say. */
  counts: number[];
}

/** "The 10x10 field" and "100 spots" hold numbers that are neither an index nor a count. */
function withoutFieldSize(sentence: string): string {
  return sentence.replace(
    /\b10\s*(x|by)\s*10\b|\b100? (rows|col|spots|cells|squares|places|loc|plots|patches)\w*/gi,
    "",
  );
}

/** Indexes come in pairs. With a stray small number in the sentence, they are the two that stand together. */
function indexesAmong(small: number[], text: string): number[] {
  const together = /\b(\d)\W+(?:and )?(?:(?:row|col)[a-z]*\W*)?(\d)\b/i.exec(text);
  return small.length % 2 === 1 && together ? together.slice(1).map(Number) : small;
}

/** Which index the labels put first. Students use x for either, so under x and y it could be either. */
function orderOfLabels(text: string): "row first" | "column first" | "either" {
  const [rowAt, colAt] = [
    text.search(/\b(rows?|r|fila|linha|ligne|riga|zeile|reihe|rij)(?![a-z])/i),
    text.search(/\b([ck]ol(u[mn]|o[mn])?[a-z]{0,3}|c|spalte)(?![a-z])/i),
  ];
  if (colAt < 0) return rowAt < 0 && /\bx\b.*\by\b|\by\b.*\bx\b/is.test(text) ? "either" : "row first";
  const comesBeforeBothNumbers = /\bcol\D*\d\D*\d/i.test(text);
  return (rowAt < 0 ? comesBeforeBothNumbers : colAt < rowAt) ? "column first" : "row first";
}

/** The grader asks only while the maximum is above any index, so the numbers tell themselves apart. */
function readSentence(sentence: string, field: Field): Most {
  const text = withoutFieldSize(sentence);
  const numbers = (text.match(/-?\d+/g) ?? []).map(Number);
  const indexes = indexesAmong(
    numbers.filter((number) => Math.abs(number) <= size),
    text,
  );
  const order = orderOfLabels(text);

  const spots: Spot[] = [];
  for (let at = 0; at + 1 < indexes.length; at += 2) {
    const [first = 0, second = 0] = indexes.slice(at);
    const [straight, crossed] = [
      { row: first, col: second },
      { row: second, col: first },
    ];
    const isBetterCrossed = order === "either" && daisiesAt(field, crossed) > daisiesAt(field, straight);
    spots.push(order === "column first" || isBetterCrossed ? crossed : straight);
  }
  return { spots, counts: numbers.filter((number) => Math.abs(number) > size) };
}

/**
 * Reads the answer to M from the last lines that name a spot, so that debug lines before them do not count. An earlier
 * line does count if it is worded the same, or names the same spot the other way round: that is a second answer.
 */
export function readMost(lines: string[], field: Field): Most {
  const unmarked = lines.filter((line) => !isMarkedAsDebug(line));
  const readFrom = (at: number, end?: number): Most => readSentence(unmarked.slice(at, end).join("\n"), field);
  const start = unmarked.findLastIndex((_, at) => readFrom(at).spots.length > 0);
  if (start < 0) return readSentence(lines.join("\n"), field);
  const { spots, counts } = readFrom(start);
  const wording = wordedLike(unmarked[start] ?? "");
  const isCrossed = (other: Spot): boolean => spots.some(({ row, col }) => other.row === col && other.col === row);
  const earlier = unmarked.slice(0, start).map((line, at) => ({ line, ...readFrom(at, at + 1) }));
  const isTrace = (line: string): boolean => earlier.filter((other) => wordedLike(line).test(other.line)).length > 1;
  const rivals = earlier.filter(
    (each) => wording.test(each.line) || (each.spots.some(isCrossed) && !isTrace(each.line)),
  );
  // The count may have a line of its own above the spot.
  const above = earlier.findLast((each) => !rivals.includes(each));
  const countsAbove = counts.length === 0 && above?.spots.length === 0 ? above.counts : [];
  return { spots: [...rivals.flatMap((each) => each.spots), ...spots], counts: [...countsAbove, ...counts] };
}
