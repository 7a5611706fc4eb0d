import { type Answers, type Case, type Program, printedText, type Transcript } from "gridgrade";
import { gridOf } from "./cases.js";

export const anError = "(an error message)";

const soundsLikeError = /error|could ?n.?t|can.?n?.?t|f[ae]lls? off|off (of )?the|out of|outside|invalid|bounds/i;
const squeeze = (line: string): string => line.replace(/\s+/g, "");

/** Keeps the words and the numbers of a message, and drops its letter case, spacing and punctuation. */
export function wordsOf(message: string): string {
  return (message.toLowerCase().match(/-?\d+|[a-z]+/g) ?? []).join(" ").replace(/(?<=[a-z]) (?=[a-z])/g, "");
}

/** Letters come as one word or spaced out; anything with several longer words, or capitals or signs, is a sentence. */
function isSentence(line: string): boolean {
  return /\S\S\s+\S|\S\s+\S\S|[^a-z.\s]/.test(line.trim()) || squeeze(line) === "error";
}

/**
 * Where a launcher cannot see a program wait, its prompts run into its answer. They are then what it prints first
 * both for a walk that works and for one that does not.
 */
export async function findPrompts(program: Program): Promise<string> {
  const run = (command: string): Promise<Transcript> =>
    program.play({ files: { "grid.txt": "zyx\nwvu\ntsr\n\n" }, input: `grid.txt\n${command}\n` });
  const first = await run("E 1 1 1");
  if (first.turns.length > 1 || first.ending !== "exited") return "";
  const [good, bad] = [printedText(first), printedText(await run("E 9 9 9"))];
  return good.slice(
    0,
    Math.max(
      0,
      [...good].findIndex((character, index) => character !== bad[index]),
    ),
  );
}

function splitAtCommand(transcript: Transcript, prompts: string): { before: string; after: string } {
  const { turns } = transcript;
  const all = printedText(transcript);
  const length =
    turns.length > 2 ? printedText({ turns: turns.slice(0, 2) }).length : all.startsWith(prompts) ? prompts.length : 0;
  return { before: all.slice(0, length), after: all.slice(length) };
}

/** Which line holds the letters: the first, unless headings stand before it and a whole grid still follows. */
function lettersLine(lines: string[], isRow: (line: string) => boolean, cells: number): number {
  const above = lines.slice(0, 5).filter(
    (_, at) =>
      squeeze(
        lines
          .slice(at + 1)
          .filter(isRow)
          .join(""),
      ).length >= cells,
  );
  const bare = above.findIndex((line) => !isSentence(line));
  return bare >= 0
    ? bare
    : Math.max(
        0,
        above.findLastIndex((line) => /[a-z]['\]]*$/.test(line.trim())),
      );
}

/** A label, or a list's brackets and commas, is extra output and not a wrong walk. */
function splitLabel(line: string): { label: string; letters: string } {
  const [, label = "", tail = ""] = /^(.*:)?(.*)$/.exec(line) ?? [];
  if (!isSentence(tail.toLowerCase())) return { label, letters: tail.toLowerCase() };
  const words = tail.match(/[A-Za-z]+/g) ?? [];
  return { label: line, letters: words.every((word) => word.length === 1) ? words.join("") : (words.at(-1) ?? "") };
}

export function read(transcript: Transcript, kase: Case, prompts: string): Answers {
  const source = gridOf(kase);
  const { before, after } = splitAtCommand(transcript, prompts);
  const lines = after.split("\n").filter((line) => line.trim() !== "");

  const isRow = (line: string): boolean =>
    !/[A-Za-z]{2}\s+[A-Za-z]{2}|[:!]/.test(line) && [source.length, source[0]?.length].includes(squeeze(line).length);
  const at = lettersLine(lines, isRow, source.flat().length);
  const [first = "", rest] = [lines[at], lines.slice(at + 1)];
  const rows = rest.filter(isRow);
  const complaint = transcript.ending === "exited" && lines.length === 0 && soundsLikeError.test(transcript.stderr);
  const error =
    lines.find((line) => isSentence(line) && soundsLikeError.test(line)) ??
    (rows.length === 0 && isSentence(first) ? first : undefined);

  const showsGridEarly = source.length > 1 && source.every((row) => squeeze(before).includes(row.join("")));
  const common = { prompts: before.trim() === "" ? "none" : before.trim() };
  const extra = (others: string[]): string =>
    [...(showsGridEarly ? [before.trim()] : []), ...others].join("\n") || "none";
  if (error !== undefined || complaint) {
    const line = error ?? "(on standard error only)";
    return {
      ...common,
      letters: anError,
      message: line.trim(),
      "extra lines": extra(lines.filter((other) => other !== error)),
      spacing: after.trimEnd() === line.trim() ? "as in the handout" : after,
    };
  }
  if (lines.length === 0) return common;

  const { label, letters } = splitLabel(first);
  const grid = (rows.length > 0 ? rows : rest).map((line) => [...squeeze(line)]);
  const tidy = `${squeeze(letters)}\n\n${grid.map((row) => row.join("")).join("\n")}`;
  const others = [...lines.slice(0, at), ...(rows.length > 0 ? rest.filter((line) => !isRow(line)) : [])];
  return {
    ...common,
    letters: squeeze(letters),
    grid: grid.length > 0 ? grid : undefined,
    "extra lines": extra([...(label ? [label] : []), ...others]),
    spacing: after.replace(/\n$/, "") === tidy || label || others.length > 0 ? "as in the handout" : after,
  };
}
