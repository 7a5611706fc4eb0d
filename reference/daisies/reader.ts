import { type Answer, type Answers, type Case, matching, type Terminal, type Transcript } from "gridgrade";
import { nearestMessage, plain, wordingIn } from "./read-message.js";
import { readMost } from "./read-most.js";
import { readScreen } from "./screen.js";
import { daisiesAt, type Field, loadGame, type Spot, spots } from "./solution.js";

export const nameOf = ({ row, col }: Spot): string => `row ${row}, column ${col}`;
export const fieldOf = (kase: Case): Field => loadGame(kase.given ?? "").field;
export const totalOf = (kase: Case): number => Number.parseInt(kase.given ?? "", 10);

/** Types the case's lines, but none after the field has come back: the rest are spares for a program that asks again. */
export async function play(terminal: Terminal, { input }: Case): Promise<void> {
  for (const line of input) if (readScreen(await terminal.type(line)).field) return;
}

function readGathering({ turns, ending }: Transcript): Answers {
  const typed = turns.slice(2).map((turn) => Number(turn.typed));
  const [before, after] = [turns[0], turns.at(-1)].map((turn) => readScreen(turn?.printed ?? "").field);
  if (!before || turns.length < 2) return {};
  if (ending === "still-waiting" && !after) return { "what it takes": "none of these numbers: it still asks" };
  // Going back to the menu without gathering is not the same as taking a spot. One that holds a single daisy yields none.
  const [row = 0, col = 0] = typed.slice(-2);
  const isUnchanged = after && spots.every((spot) => daisiesAt(before, spot) === daisiesAt(after, spot));
  const gaveUp = typed.length < 2 || (isUnchanged && typed.length === 2 && daisiesAt(before, { row, col }) > 1);
  const [prompt, reply] = turns.slice(1).map((turn) => plain(turn.printed));
  return {
    "what it takes": gaveUp ? "nothing: it gives up" : `it stops asking after ${typed.join(", ")}`,
    "says why": reply === prompt ? "no" : "yes",
  };
}

function readMaximum({ turns }: Transcript, kase: Case): Answers {
  const field = fieldOf(kase);
  const [usual = [], lines = []] = turns
    .map(({ printed }) => readScreen(printed))
    .map(({ before, after }) => [...before, ...after]);
  // Each line that the last turn printed too is taken off once; its numbers may have moved on.
  const masked = (line: string): string => line.replace(/\d+/g, "#");
  for (const line of usual) {
    const at = lines.findLastIndex((other) => masked(other) === masked(line));
    if (at >= 0) lines.splice(at, 1);
  }
  const { spots: named, counts } = readMost(lines.join("\n"), field);
  // The count is judged against the spot, either way round, so that a wrong spot is not charged twice.
  const right = named.flatMap(({ row, col }) => [
    daisiesAt(field, { row, col }),
    daisiesAt(field, { row: col, col: row }),
  ]);
  return {
    "spot with the most": named.length > 0 ? named.map(nameOf) : undefined,
    "count shown":
      counts.length === 0 || counts.some((count) => right.includes(count)) ? "right, or left out" : counts[0],
  };
}

export function read(transcript: Transcript, kase: Case): Answers {
  const command = kase.input[0]?.toUpperCase();
  if (command === "G") return readGathering(transcript);
  if (command === "M") return readMaximum(transcript, kase);
  const { before, after } = readScreen(transcript.turns[0]?.printed ?? "");
  const wording = wordingIn([...before, ...after]);
  return { message: nearestMessage(wording), wording };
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
  return kase.input[0]?.toUpperCase() === "M"
    ? { ...expected, "spot with the most": anyOf(mostAmong(fieldOf(kase), spots)) }
    : expected;
}
