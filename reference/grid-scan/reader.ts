import { stripVTControlCharacters } from "node:util";
import { type Answers, anything, type Case, type Grid, isMarkedAsDebug, printedText, type Transcript } from "gridgrade";
import { gridOf } from "./cases.js";
import type { Habits } from "./probe.js";
import { isFrom, isSentence, partsOf, squeeze } from "./screen.js";

export const anError = "(an error message)";

const saysError = /error|could ?n.?t|could not|can.?n?.?t|f[ae]lls? off/i;
/** These are also the words of a debug line about the bounds. */
const mayMeanError = /off (of )?the|out of|outside|invalid|bounds/i;
/** A right answer takes some twenty lines, so no more than this is searched for one. */
const maxLines = 2000;

/** Keeps the words and the numbers of a message, and drops its letter case, spacing and punctuation. */
export function wordsOf(message: string): string {
  return (message.toLowerCase().match(/-?\d+|[a-z]+/g) ?? []).join(" ").replace(/(?<=[a-z]) (?=[a-z])/g, "");
}

function splitAtCommand(transcript: Transcript, prompts: string): string[] {
  const { turns } = transcript;
  const all = printedText(transcript);
  const length =
    turns.length > 2 ? printedText({ turns: turns.slice(0, 2) }).length : all.startsWith(prompts) ? prompts.length : 0;
  return [all.slice(0, length), all.slice(length)].map(stripVTControlCharacters);
}

/** A label, or a list's brackets and commas, is extra output and not a wrong walk. */
function splitLabel(line: string): { label: string; letters: string } {
  const [, label = "", tail = ""] = /^(.*:)?(.*)$/.exec(line) ?? [];
  if (!isSentence(tail.toLowerCase())) return { label, letters: tail.toLowerCase() };
  const words = tail.match(/[A-Za-z]+/g) ?? [];
  return { label: line, letters: words.every((word) => word.length === 1) ? words.join("") : (words.at(-1) ?? "") };
}

const orNone = (lines: string[]): string => lines.filter((line) => line.trim() !== "").join("\n") || "none";

/** Where the error message is, or -1. Without a grid, any sentence that the program does not usually print is one. */
function findError(lines: string[], hasGrid: boolean, { usual }: Habits): number {
  const isUnusual = (line: string): boolean =>
    line.trim() !== "" && isSentence(line) && !isMarkedAsDebug(line) && !usual.some((known) => known.test(line.trim()));
  const plain = lines.findLastIndex((line) => saysError.test(line) && (isUnusual(line) || /^\W*error\b/i.test(line)));
  if (plain >= 0) return plain;
  const hinted = lines.findLastIndex((line) => isUnusual(line) && mayMeanError.test(line));
  if (hinted >= 0 || hasGrid) return hinted;
  const last = lines.findLastIndex((line) => line.trim() !== "");
  return isUnusual(lines[last] ?? "") && lines.slice(0, last).every((line) => isSentence(line) || !line.trim())
    ? last
    : -1;
}

function readError(lines: string[], at: number, source: Grid, habits: Habits): Answers {
  const message = lines[at]?.trim() ?? "(on standard error only)";
  const before = lines.slice(0, Math.max(0, at)).filter((line) => line.trim() !== "");
  const isCopy = before.filter((line) => isFrom(source, line) && !line.includes(".")).length >= source.length;
  // Debug lines may come first, but not the beginnings of an answer, nor the error twice.
  const isAnswer = (line: string): boolean =>
    isSentence(line)
      ? /^\W*error\b/i.test(line)
      : line.includes(".") || !(habits.showsSteps || (isCopy && isFrom(source, line)));
  return {
    letters: anError,
    "letters or error": message,
    message,
    "extra lines": orNone([...before.filter(isAnswer), ...lines.slice(at + 1)]),
    spacing: before.length > 0 || at < 0 ? anything : lines.slice(0, at + 1).join("\n"),
  };
}

export function read(transcript: Transcript, kase: Case, habits: Habits): Answers {
  const source = gridOf(kase);
  const [before = "", after = ""] = splitAtCommand(transcript, habits.prompts);
  const lines = after.replace(/\n$/, "").split("\n").slice(-maxLines);
  const { lettersAt, gridAt, rivalLetters, rivalRows } = partsOf(lines, source, habits.constant);
  const [start, end] = gridAt;

  const errorAt = findError(lines, end > start, habits);
  const complains = transcript.ending === "exited" && lettersAt < 0 && saysError.test(transcript.stderr);
  if (errorAt >= 0 || complains) return { prompts: orNone([before]), ...readError(lines, errorAt, source, habits) };
  if (lettersAt < 0) return { prompts: orNone([before]) };

  const { label, letters } = splitLabel(lines[lettersAt] ?? "");
  const rows = [...rivalRows, ...(end > start ? lines.slice(start, end) : lines.slice(lettersAt + 1))].map(squeeze);
  const grid = rows.filter(Boolean).map((row) => [...row]);
  const asides = orNone([...lines.slice(0, lettersAt), ...lines.slice(lettersAt + 1, start)]);
  const extra = orNone([label, ...(end > start ? lines.slice(end) : [])]);
  return {
    prompts: orNone([before.trim(), asides === "none" ? "" : asides]),
    letters: [...rivalLetters, squeeze(letters)].join("\n"),
    "letters or error": [...rivalLetters, lines[lettersAt]?.trim()].join("\n"),
    grid: grid.length > 0 ? grid : undefined,
    "extra lines": extra,
    spacing: asides === "none" && extra === "none" ? `${lines.join("\n")}\n` : anything,
  };
}
