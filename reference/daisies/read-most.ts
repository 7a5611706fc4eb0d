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
  const [rowAt, colAt] = [text.search(/\b(rows?|r)(?![a-z])/i), text.search(/\b(col|columns?|colum|c)(?![a-z])/i)];
  if (colAt < 0) return rowAt < 0 && /\bx\b.*\by\b|\by\b.*\bx\b/is.test(text) ? "either" : "row first";
  const comesBeforeBothNumbers = /\bcol\D*\d\D*\d/i.test(text);
  return (rowAt < 0 ? comesBeforeBothNumbers : colAt < rowAt) ? "column first" : "row first";
}

/** Reads the answer to M. The grader asks only while the maximum is above any index, so the numbers tell themselves apart. */
export function readMost(sentence: string, field: Field): Most {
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
