import { AnswerReader, Dialog, GridReader, type Program, plainLines, type Reply, type Talk } from "gridgrade";
import { type Action, caseOf, errandOf } from "./actions.js";
import { type Dialect, sentenceOf } from "./reader.js";
import { noPhrasing, type Phrasing, withOwnSentence } from "./sentences.js";
import { empty, type Layout } from "./solution.js";

/**
 * The grid of the lessons. It is square and they use its diagonal, so that swapped coordinates cannot upset them. No
 * number typed is from 1 to 4, so one that reaches the menu by mistake does no more than end it.
 */
const rows = ["KK-M-K--", "-KM-----", "-MK-K---", "---K----", "--K-K---", "-----W--", "-K------", "J------K"];
const size = rows.length;
const placed = rows.flatMap((row, y) => [...row].flatMap((value, x) => (value === empty ? [] : { value, x, y })));
/** Its last line is a spare. */
const filled: Layout = { width: size, height: size, values: [...placed, ...placed.slice(0, 1)] };
const marks = "KMWJZHBD";
const values = marks + empty;
const hints = { values, cells: size * size };

const print: Action = { kind: "print" };
const query = (x: number, y = x): Action => ({ kind: "query", x, y });
const add = (value: string, x: number, y = x): Action & { kind: "add" } => ({ kind: "add", value, x, y });
const spotLine = ["first", "second"];

function gridReaderOf(printed = ""): GridReader {
  return GridReader.learn({ printed, marks, blank: empty, size });
}

/** Whether the prompts name Y before X. They decide nothing alone: the program must then also take the two that way. */
function namesYFirst(reply: Reply | undefined): boolean {
  const asked = (reply?.prompts ?? []).flatMap((prompt) => plainLines(prompt).slice(-3)).join("\n");
  const letters = /(?<![\p{L}'])[xy](?!\p{L})/iu.exec(asked)?.[0];
  return /y|row|down/i.test(letters ?? /\b(rows?|down|col(umn)?s?|across)\b/i.exec(asked)?.[0] ?? "");
}

/** Gives one program its lessons, and gathers what they show of its dialect. */
class Lessons {
  /** The options through which an added value can be seen. */
  private readonly views = new Set<"query" | "print">();

  constructor(readonly dialect: Dialect) {}

  private give(
    actions: Action[],
    more: Omit<Parameters<Dialog["learn"]>[0], "errands"> = {},
  ): Promise<Talk & { worked: boolean }> {
    const { dialog, yFirst } = this.dialect;
    return dialog.learn({ errands: actions.map((action) => errandOf(action, yFirst)), ...more });
  }

  private sentenceIn(talk: Talk, at = 0, phrasing = noPhrasing): string {
    return sentenceOf(talk, at, values, this.dialect, phrasing);
  }

  /** Whether a value stands in one of the replies to the last `count` actions. */
  private shows(talk: Talk, value: string, from: number): boolean {
    const alone = new RegExp(`(?<!\\p{L})${value}(?!\\p{L})`, "u");
    const isInGrid = ({ printed }: Reply): boolean =>
      this.dialect.laterGrids.read(printed, hints)?.flat().includes(value) ?? false;
    return talk.replies.slice(from).some((reply) => alone.test(reply.printed) || isInGrid(reply));
  }

  async printing(): Promise<void> {
    const { opening, replies } = await this.give([print, print]);
    this.dialect.firstGrid = gridReaderOf(opening.printed);
    this.dialect.laterGrids = gridReaderOf(replies[0]?.printed);
    if (this.dialect.laterGrids.hasSeenAGrid) this.views.add("print");
  }

  async querying(): Promise<void> {
    const gives =
      (value: string) =>
      (talk: Talk): boolean =>
        new RegExp(`${value}(?!\\p{Ll})`, "u").test(this.sentenceIn(talk));
    const first = await this.give([query(5)], { lines: [spotLine], worked: gives("W") });
    const [second, vacant] = [await this.give([query(0)]), await this.give([query(6)])];
    if (!first.worked) return;
    this.views.add("query");
    const samples = [first, second].map((talk, at) => ({ printed: this.sentenceIn(talk), answer: "WK".charAt(at) }));
    const reader = AnswerReader.learn(samples, marks);
    const usual = this.sentenceIn(first, 0, { ...noPhrasing, reader }).replace(/\bW\b|W(?!.*\bW\b)/s, "");
    const phrasing: Phrasing = { reader, usual: usual.replaceAll("5", "55"), own: [] };
    this.dialect.query = withOwnSentence(phrasing, this.sentenceIn(vacant, 0, phrasing), empty, "");
    if (namesYFirst(first.replies[0]) && gives("J")(await this.give([query(7, 0)]))) this.dialect.yFirst.push("query");
  }

  async counting(): Promise<void> {
    const count = (value: string): Promise<Talk> => this.give([{ kind: "count", value }]);
    const [many, few, one, none] = [await count("K"), await count("M"), await count("W"), await count("Z")];
    // A program that reads the file wrongly may still count rightly what it has.
    const cells = this.dialect.firstGrid.read(many.opening.printed, hints)?.flat() ?? [...rows.join("")];
    const countOf = (value: string): number => cells.filter((cell) => cell === value).length;
    const samples = [many, few].map((talk, at) => ({
      printed: this.sentenceIn(talk),
      answer: countOf("KM".charAt(at)),
    }));
    const reader = AnswerReader.learn(samples, marks);
    let phrasing: Phrasing = { reader, usual: samples.map(({ printed }) => printed).join("\n"), own: [] };
    for (const [talk, answer] of [
      [none, 0],
      [one, countOf("W")],
    ] as const) {
      const sentence = this.sentenceIn(talk, 0, phrasing);
      if (answer <= 1 && reader.answersIn(sentence).length === 0)
        phrasing = withOwnSentence(phrasing, sentence, answer, marks);
    }
    this.dialect.count = phrasing;
  }

  /** Does some adds, and then looks for the last one's value in each way that works. */
  private adding(adds: (Action & { kind: "add" })[], lines?: string[][]): Promise<Talk & { worked: boolean }> {
    const { value = "", x = 0, y = 0 } = adds.at(-1) ?? {};
    const views = [query(x, y), print].filter(
      ({ kind }) => this.views.size === 0 || [...this.views].some((view) => view === kind),
    );
    return this.give([...adds, ...views], { lines, worked: (talk) => this.shows(talk, value, adds.length) });
  }

  async changing(): Promise<void> {
    const first = await this.adding([add("Z", 6)], [["value"], spotLine]);
    if (!first.worked) return;
    await this.adding([add("Z", 5), add("H", 5)]);
    await this.adding([{ ...add("H", 5, 6), tooLong: "BD" }, add("Z", 6)]);
    if (!this.dialect.laterGrids.hasSeenAGrid) {
      // The file was not read, so the grid to learn from is typed in.
      const { replies } = await this.give([add("K", 0), add("K", 7), print]);
      this.dialect.laterGrids = gridReaderOf(replies[2]?.printed);
    }
    if (!namesYFirst(first.replies[0])) return;
    const crossed = await this.give([add("Z", 7, 5), this.views.has("query") ? query(5, 7) : print]);
    const grid = this.views.has("query") ? undefined : this.dialect.laterGrids.read(crossed.last.printed, hints);
    if (grid ? grid[7]?.[5] === "Z" : /\bZ\b/.test(this.sentenceIn(crossed, 1))) this.dialect.yFirst.push("add");
  }

  async quitting(): Promise<void> {
    for (const choice of ["5", "q"]) await this.give([{ kind: "quit", choice }]);
  }
}

/** A program that fails on the file's values is taught on a file with none. */
async function startingFiles(program: Program): Promise<Record<string, string>> {
  const { files } = caseOf(filled, []);
  const { ending } = await program.play({ files, input: async () => {} });
  return ending === "still-waiting" ? files : caseOf({ ...filled, values: [] }, []).files;
}

/** Finds out how a program takes each option, and what it prints round its answers. */
export async function probe(program: Program): Promise<Dialect> {
  const files = await startingFiles(program);
  const dialog = await Dialog.with(program, {
    choices: ["1", "2", "3", "4"],
    files,
    data: values,
    knows: ["test.txt"],
  });
  const plain = gridReaderOf();
  const lessons = new Lessons({
    dialog,
    yFirst: [],
    firstGrid: plain,
    laterGrids: plain,
    query: noPhrasing,
    count: noPhrasing,
  });
  await lessons.printing();
  await lessons.querying();
  await lessons.counting();
  await lessons.changing();
  await lessons.quitting();
  return lessons.dialect;
}
