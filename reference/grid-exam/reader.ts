import {
  type Answer,
  type Answers,
  anything,
  type Case,
  type Dialog,
  type Errand,
  type Grid,
  type GridReader,
  newLines,
  plainLines,
  type Reply,
  type Talk,
  type Terminal,
  type Transcript,
  unanswered,
} from "gridgrade";
import { type Action, actionsOf, errandOf, layoutOf } from "./actions.js";
import { type Phrasing, readCount, readValue } from "./sentences.js";
import { empty } from "./solution.js";

export interface Dialect {
  dialog: Dialog;
  /** The options in which it asks for Y before X, and says so. */
  yFirst: Action["kind"][];
  firstGrid: GridReader;
  laterGrids: GridReader;
  query: Phrasing;
  count: Phrasing;
}

export const longValueRefused = "refused, or cut to one character";
export const longValueStored = "stored whole";

export const quotes: Record<string, string> = {
  "first grid": "the opening",
  "printed grid": "option 3's reply",
  "values at the spots": "option 1's replies",
  counts: "option 4's replies",
};

function errandsOf(kase: Case, { yFirst }: Dialect): Errand[] {
  return actionsOf(kase).map((action) => errandOf(action, yFirst));
}

export async function play(terminal: Terminal, kase: Case, dialect: Dialect): Promise<void> {
  await dialect.dialog.play(terminal, errandsOf(kase, dialect));
}

function valuesIn(kase: Case): string {
  const typed = actionsOf(kase).map((action) => (action.kind === "add" ? action.value + (action.tooLong ?? "") : ""));
  return [empty, ...layoutOf(kase).values.map(({ value }) => value), ...typed].join("");
}

/** What a reply says, without the menu, any grid, and whatever else is known to stand round an answer. */
export function sentenceOf(talk: Talk, at: number, values: string, dialect: Dialect, { reader }: Phrasing): string {
  const grids = dialect.laterGrids.hasSeenAGrid ? dialect.laterGrids : dialect.firstGrid;
  const textOf = (reply?: Reply): string => grids.without(reply?.printed ?? "", values);
  // A prompt with no words, directly under the first grid, goes with that grid.
  const usual = `${textOf(talk.opening)}\n${plainLines(talk.opening.printed).at(-1) ?? ""}`;
  return reader.unusualLinesIn(newLines(textOf(talk.replies[at]), usual).join("\n")).join("\n");
}

/** Judges a long value from the add that follows it: the program must have gone on, and stored no more than a character. */
function longValueFate(actions: Action[], answers: Answer[], { replies }: Talk): Answer {
  const [long, next] = actions.filter((action) => action.kind === "add");
  if (!long?.tooLong || !next) return undefined;
  const { tooLong } = long;
  const shown = answers.slice(2).flat(3);
  if (replies.slice(2).some(({ printed }) => new RegExp(`(?<![A-Z]{2})${tooLong}(?![A-Za-z]{2})`).test(printed)))
    return longValueStored;
  if (!shown.includes(next.value)) return "the next value that was added is not in the grid";
  return shown.some((cell) => cell === tooLong.at(-1)) ? "its last character was stored" : longValueRefused;
}

/** Where one option shows an added value and the other does not, it is the other that is at fault, and not adding. */
function afterAChange([added]: Action[], [, value, printed]: Answer[]): Answers {
  if (added?.kind !== "add") return {};
  const grid = Array.isArray(printed) ? (printed as Grid) : [];
  const verdict = (isStale: boolean): string => (isStale ? "without the new value" : "up to date");
  return {
    "option 1 after a change": verdict(grid[added.y]?.[added.x] === added.value && value !== added.value),
    "option 3 after a change": verdict(value === added.value && !grid.flat().includes(added.value)),
  };
}

const afterwards: Record<Talk["last"]["end"], Answer> = {
  menu: "the menu comes again",
  ended: "the program has ended",
  "asks-again": "it asks for the same thing again and again",
  lost: undefined,
};

export function read(transcript: Transcript, kase: Case, dialect: Dialect): Answers {
  const actions = actionsOf(kase);
  const talk = dialect.dialog.read(transcript, errandsOf(kase, dialect));
  const { opening, replies, last } = talk;
  const { width, height } = layoutOf(kase);
  const hints = { values: valuesIn(kase), cells: width * height };
  const missing = last.unanswered === undefined ? undefined : unanswered(last.unanswered);

  const texts = actions.map(({ kind }, at) =>
    kind === "query" || kind === "count"
      ? sentenceOf(talk, at, hints.values, dialect, dialect[kind])
      : (replies[at]?.printed ?? ""),
  );
  const answers = actions.map((action, at): Answer => {
    const text = texts[at] ?? "";
    if (action.kind === "print") return dialect.laterGrids.read(text, hints);
    if (action.kind === "query") return readValue(text, hints.values, action, dialect.query);
    return action.kind === "count" ? readCount(text, action.value, dialect.count) : undefined;
  });

  // A program that ends right after a good answer has a broken menu. That is not held against the feature as well.
  const reached = replies.length - 1;
  const excused = last.end === "ended" && answers[reached] !== undefined ? actions[reached]?.kind : undefined;
  const placesOf = (kind: Action["kind"]): number[] =>
    actions.flatMap((action, at) => (action.kind === kind ? at : []));
  const answersTo = (kind: Action["kind"]): Answer[] =>
    placesOf(kind).map((at) => (at > reached && kind === excused ? anything : (answers[at] ?? missing)));
  const repliesTo = (kind: Action["kind"]): string[] => placesOf(kind).flatMap((at) => texts[at] || []);
  return {
    "first grid": dialect.firstGrid.read(opening.printed, hints) ?? missing,
    "printed grid": answersTo("print").at(-1),
    "values at the spots": answersTo("query"),
    counts: answersTo("count"),
    "long value": missing ?? longValueFate(actions, answers, talk),
    ...afterAChange(actions, answers),
    afterwards: afterwards[last.end] ?? missing,
    "the opening": opening.printed,
    "option 3's reply": repliesTo("print").at(-1),
    "option 1's replies": repliesTo("query"),
    "option 4's replies": repliesTo("count"),
  };
}
