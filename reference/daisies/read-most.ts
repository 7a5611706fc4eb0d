import { daisiesAt, type Field, type Spot, size } from "./solution.js";

export interface Most {
  spots: Spot[];
  /** The numbers that could be the count; none if the program does not say. */
  counts: number[];
}

/** Reads the answer to M. The grader asks only while the maximum is above any index, so the numbers tell themselves apart. */
export function readMost(sentence: string, field: Field): Most {
  const text = sentence.replace(
    /\b10\s*(x|by)\s*10\b|\b100? (rows|col|spots|cells|squares|places|loc|plots|patches)\w*/gi,
    "",
  );
  const numbers = (text.match(/-?\d+/g) ?? []).map(Number);
  const small = numbers.filter((number) => Math.abs(number) <= size);
  // With a stray number in the sentence, the indexes are the two that stand together.
  const together = /\b(\d)\W+(?:and )?(?:(?:row|col)[a-z]*\W*)?(\d)\b/i.exec(text);
  const indexes = small.length % 2 === 1 && together ? together.slice(1).map(Number) : small;
  const [rowAt, colAt] = [text.search(/\b(rows?|r)(?![a-z])/i), text.search(/\b(col|columns?|colum|c)(?![a-z])/i)];
  const columnFirst = colAt >= 0 && (rowAt < 0 ? /\bcol\D*\d\D*\d/i.test(text) : colAt < rowAt);
  // Students use x for either index, so under those labels the better reading counts.
  const eitherOrder = rowAt < 0 && colAt < 0 && /\bx\b.*\by\b|\by\b.*\bx\b/is.test(text);

  const spots: Spot[] = [];
  for (let at = 0; at + 1 < indexes.length; at += 2) {
    const [first = 0, second = 0] = indexes.slice(at);
    const [straight, crossed] = [
      { row: first, col: second },
      { row: second, col: first },
    ];
    spots.push(
      columnFirst || (eitherOrder && daisiesAt(field, crossed) > daisiesAt(field, straight)) ? crossed : straight,
    );
  }
  return { spots, counts: numbers.filter((number) => Math.abs(number) > size) };
}
