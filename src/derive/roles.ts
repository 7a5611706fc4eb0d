import { isWord } from "../compare/tokens.js";
import { groupBy } from "../model/group-by.js";
import { type Count, lineCount } from "./counts.js";
import { type Input, isAlike, kindOf, linesIn, signatureOf } from "./input.js";

/** One token of an input, with the part that it plays in every input. */
export interface Place {
  row: number;
  column: number;
  text: string;
  role: string;
  /** It is one of a varying number on its line. */
  isInList: boolean;
  /** Its line is one of a varying number. */
  isInBody: boolean;
}

const maxHeadLines = 3;

/** Says which tokens of different inputs stand for the same thing, such as "the second number of the first line". */
export class Roles {
  private readonly headLines: number;
  private readonly hasLastLine: boolean;
  /** For each kind of line whose length varies: whether it always ends on the same token. */
  private readonly lists = new Map<string, boolean>();
  private readonly commands: Set<string>;

  constructor(
    inputs: Input[],
    private readonly counts: Count[],
  ) {
    const fewest = Math.min(...inputs.map(lineCount.of));
    const isHead = (row: number): boolean =>
      counts.some((count) => count.row === row) ||
      inputs.every((input) => {
        const [own = [], ...later] = input.slice(row);
        const isLike = (line: typeof own): boolean =>
          signatureOf(line) === signatureOf(own) && line.length === own.length;
        return !later.some(isLike) && isAlike(inputs.map((other) => signatureOf(other[row] ?? [])));
      });
    const rows = Array.from({ length: Math.min(fewest, maxHeadLines) }, (_, row) => row);
    const isFixed = isAlike(inputs.map(lineCount.of));
    this.headLines = isFixed ? fewest : rows.findLastIndex(isHead) + 1;
    this.hasLastLine = !isFixed && fewest > this.headLines && isAlike(inputs.map((input) => linesIn(input).at(-1)));

    const firstWords = inputs.flatMap((input) => input.slice(this.headLines).map((line) => line[0]?.text ?? ""));
    const isFew = 2 * new Set(firstWords).size <= firstWords.length;
    this.commands = new Set(isFew ? firstWords.filter(isWord) : []);

    const lines = inputs.flatMap((input) => input.map((line, row) => ({ line, role: this.ofLine(input, row) })));
    for (const [role, alike] of groupBy(lines, ({ role }) => role)) {
      if (!isAlike(alike.map(({ line }) => line.length)))
        this.lists.set(role, alike.length > 2 && isAlike(alike.map(({ line }) => line.at(-1)?.text)));
    }
  }

  isInBody(input: Input, row: number): boolean {
    return row >= this.headLines && !(this.hasLastLine && row === input.length - 1);
  }

  isCommand(text = ""): boolean {
    return this.commands.has(text);
  }

  ofLine(input: Input, row: number): string {
    if (!this.isInBody(input, row)) return row < this.headLines ? `line ${row}` : "last line";
    const line = input[row] ?? [];
    const kinds = /[9a]/.test(signatureOf(line)) ? signatureOf(line).replaceAll(",", ";") : "marks";
    return `body ${this.isCommand(line[0]?.text) ? line[0]?.text : ""} ${kinds} ${line.length === 1}`;
  }

  placesIn(input: Input): Place[] {
    return input.flatMap((line, row) => {
      const [ofLine, isInBody] = [this.ofLine(input, row), this.isInBody(input, row)];
      const head = Math.max(0, ...this.counts.flatMap((count) => (count.row === row ? count.column + 1 : [])));
      return line.map((token, column) => {
        const isLast = this.lists.get(ofLine) === true && column === line.length - 1;
        const isInList = this.lists.has(ofLine) && column >= head && !isLast;
        const kind = /[9a]/.test(kindOf(token)) ? kindOf(token) : "mark";
        const role = `${ofLine}, ${isLast ? "last" : isInList ? "list" : column}, ${kind}`;
        return { row, column, text: token.text, role, isInList, isInBody };
      });
    });
  }
}
