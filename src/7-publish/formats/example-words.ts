import type { Difference, Example } from "../../model/evaluation.js";
import { linesOf } from "../../model/transcript.js";

/** Some lines of input, under the words that say what they are. */
export interface InputBlock {
  title: string;
  lines: string[];
}

const mostDriverLines = 24;

/** A long driver does its testing at its end, after its helpers. */
function lastOf(lines: string[]): string[] {
  const left = lines.length - mostDriverLines + 1;
  return left > 1 ? [`(${left} earlier lines)`, ...lines.slice(left)] : lines;
}

/** The input that "Expected" answers, and what was really typed if that was something else. */
export function inputBlocksOf({ input, typed, command, driver, calls = [] }: Example): InputBlock[] {
  if (!typed) {
    const hasOuterSpaces = input.some((line) => /^ | $/.test(line));
    return [
      { title: calls.length > 1 ? "We ran" : "We called", lines: lastOf(calls.flatMap(linesOf)) },
      { title: `We ran this code from ${driver?.name}`, lines: lastOf(linesOf(driver?.text ?? "")) },
      {
        title: "We started",
        lines: command ? [command.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(" ")] : [],
      },
      hasOuterSpaces
        ? { title: "We typed (· is a space)", lines: input.map((line) => line.replaceAll(" ", "·")) }
        : { title: "We typed", lines: input },
    ].filter(({ lines }) => lines.length > 0);
  }
  return [
    { title: "The input, as the handout has it", lines: input },
    { title: "At your program's own prompts, we typed", lines: typed.map((line) => line || "(Enter)") },
  ];
}

/** Why a dialog stopped short, if it did. */
export function stopWords({ endedAfter, unanswered, problem }: Example): string | undefined {
  if (unanswered !== undefined) {
    const where = unanswered === "" ? "waited without a prompt" : `asked "${unanswered}"`;
    return `Your program ${where}, and we did not know what to type there. That may be our fault and not yours.`;
  }
  if (endedAfter === undefined) return undefined;
  const ended = `Your program had ${problem ? "stopped" : "ended"}`;
  if (endedAfter === 0) return `${ended} before it read any of this.`;
  return `${ended} after the first ${endedAfter > 1 ? `${endedAfter} lines` : "line"}, so it never got the rest.`;
}

export function comparisonWords({ label, kind, actual }: Difference): string {
  if (kind !== "unread") return `We compared: ${label}`;
  return `We looked for: ${label}. ${actual === "" ? "Your program printed nothing." : "We found none in what your program printed."}`;
}
