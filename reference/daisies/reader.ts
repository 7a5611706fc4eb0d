import {
  type Answer,
  type Answers,
  anything,
  type Case,
  type Errand,
  matching,
  newLines,
  plainLines,
  type Talk,
  type Terminal,
  type Transcript,
  unanswered,
} from "gridgrade";
import { nearestMessage, wordingIn } from "./read-message.js";
import { readMost } from "./read-most.js";
import type { Dialect } from "./round.js";
import { changedSpots, readScreen } from "./screen.js";
import { daisiesAt, type Field, isIndex, loadGame, type Spot, spots } from "./solution.js";

export const nameOf = ({ row, col }: Spot): string => `row ${row}, column ${col}`;
export const fieldOf = (kase: Case): Field => loadGame(kase.given ?? "").field;
export const totalOf = (kase: Case): number => Number.parseInt(kase.given ?? "", 10);
/** The total that a case stands for. A run that was lost on the way has that total below its saved game. */
export const aimOf = (kase: Case): number => Number.parseInt(kase.given?.split("\n\n").at(-1) ?? "", 10);

export const quotes: Record<string, string> = {
  "spot with the most": "the reply",
  "count shown": "the reply",
  message: "the reply",
};

/** For a program that refuses a good index. */
const spareIndex = "5";

/** A gathering's numbers go to the row until one is good, and the rest to the column. */
function errandsOf({ input: [choice, ...numbers] }: Case): Errand[] {
  if (choice?.toUpperCase() !== "G") return choice === undefined ? [] : [{ choice }];
  const rowAt = numbers.findIndex((number) => isIndex(Number(number)));
  const [row = spareIndex, col = spareIndex] = [numbers[rowAt], numbers.at(-1)];
  const withSpare = (index: string): string[] => (["0", "9"].includes(index) ? [index, spareIndex] : [index]);
  const refused = { row: numbers.slice(0, rowAt), col: numbers.slice(rowAt + 1, -1) };
  return [{ choice, refused, fields: { row: withSpare(row), col: withSpare(col) } }];
}

export async function play(terminal: Terminal, kase: Case, { dialog }: Dialect): Promise<void> {
  await dialog.play(terminal, errandsOf(kase));
}

/** Where the daisies were taken from, once the program has stopped asking. */
function effectOf({ opening, last }: Talk, taken: Spot): Answer {
  // Taking a spot outside the field is the fault, whatever comes of it.
  if (![taken.row, taken.col].every(isIndex)) return anything;
  const [before, after] = [opening, last].map(({ printed }) => readScreen(printed).field);
  if (!before || !after) return "nowhere: the field is not shown again";
  const changed = changedSpots(before, after);
  // A spot that holds a single daisy yields none.
  const gathered = changed.length === 0 && daisiesAt(before, taken) === 1 ? [taken] : changed;
  return gathered.map(nameOf).join(" and ") || "nowhere: the field is unchanged";
}

function readGathering(talk: Talk): Answers {
  const { typed, prompts, end, unanswered: lostAt = "" } = talk.last;
  if (end === "lost") return { "what it takes": unanswered(lostAt), "where it gathers": unanswered(lostAt) };
  if (end === "asks-again") return { "what it takes": "none of these numbers: it still asks" };
  // Without a field, a program that merely reads on would seem to take whichever number came last.
  if (typed.row === undefined || !readScreen(talk.opening.printed).field) return {};
  if (typed.col === undefined) return { "what it takes": "no spot: it does not ask for the column" };
  const taken = { row: Number(typed.row), col: Number(typed.col) };
  const [prompt, again] = prompts.map((text) => plainLines(text).join());
  return {
    "what it takes": nameOf(taken),
    "where it gathers": effectOf(talk, taken),
    "says why": again === prompt ? "no" : "yes",
  };
}

export function readMaximum({ turns: [before, ...after] }: Transcript, kase: Case): Answers {
  const field = fieldOf(kase);
  const [usual = "", reply = ""] = [before?.printed ?? "", after.map(({ printed }) => printed).join("\n")].map((text) =>
    readScreen(text).lines.join("\n"),
  );
  // The line with the total is new if its message has changed, and a total such as 2,003 must not be read as a spot.
  const isOfTotal = (line: string): boolean =>
    /total/i.test(line) &&
    line
      .replace(/(?<=\d),(?=\d{3})/g, "")
      .match(/\d+/g)
      ?.join() === String(totalOf(kase));
  const lines = newLines(reply, usual).filter((line) => !isOfTotal(line));
  const { spots: named, counts } = readMost(lines, field);
  // The count of a wrong spot is judged against that spot, either way round, so that the spot is not charged twice.
  const most = Math.max(...field.flat());
  const right = named.flatMap(({ row, col }) =>
    daisiesAt(field, { row, col }) === most
      ? most
      : [daisiesAt(field, { row, col }), daisiesAt(field, { row: col, col: row })],
  );
  return {
    "spot with the most": named.length > 0 ? named.map(nameOf) : undefined,
    "count shown": counts.length === 0 || counts.some((count) => right.includes(count)) ? anything : counts[0],
    "the reply": lines,
  };
}

export function read(transcript: Transcript, kase: Case, { dialog }: Dialect): Answers {
  const command = kase.input[0]?.toUpperCase();
  if (command === "G") return readGathering(dialog.read(transcript, errandsOf(kase)));
  if (command === "M") return readMaximum(transcript, kase);
  const { lines } = readScreen(transcript.turns[0]?.printed ?? "");
  const wording = wordingIn(lines);
  return { message: nearestMessage(wording), wording, "the reply": lines };
}

export function mostAmong(field: Field, searched: Spot[]): Spot[] {
  const most = Math.max(...searched.map((spot) => daisiesAt(field, spot)));
  return searched.filter((spot) => daisiesAt(field, spot) === most);
}

/** Any of the tied spots will do, or several of them. */
export function anyOf(tied: Spot[]): Answer {
  const names = tied.map(nameOf);
  return matching(
    names.join(" or "),
    (actual) => Array.isArray(actual) && actual.every((name) => names.includes(name)),
  );
}

export function allowTies(expected: Answers, kase: Case): Answers {
  if (kase.input[0]?.toUpperCase() !== "M") return expected;
  const field = fieldOf(kase);
  return {
    ...expected,
    "spot with the most": anyOf(mostAmong(field, spots)),
    "count shown": Math.max(...field.flat()),
  };
}
