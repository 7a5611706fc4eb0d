import { type Difference, type Example, testResult } from "../../model/evaluation.js";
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
export function inputBlocksOf({ input, typed, endedAfter, command, driver, calls = [] }: Example): InputBlock[] {
  if (!typed) {
    const gave = endedAfter === undefined ? "We typed" : "We had these lines to type";
    const hasOuterSpaces = input.some((line) => /^ | $/.test(line));
    return [
      { title: calls.length > 1 ? "We ran" : "We called", lines: lastOf(calls.flatMap(linesOf)) },
      { title: `We ran this code from ${driver?.name}`, lines: lastOf(linesOf(driver?.text ?? "")) },
      {
        title: "We started",
        lines: command ? [command.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(" ")] : [],
      },
      hasOuterSpaces
        ? { title: `${gave} (· is a space)`, lines: input.map((line) => line.replaceAll(" ", "·")) }
        : { title: gave, lines: input },
    ].filter(({ lines }) => lines.length > 0);
  }
  return [
    { title: "The input for which the answer is expected", lines: input },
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
  if (endedAfter === 0) return `${ended} before it asked for the first of those lines.`;
  return `${ended} after the first ${endedAfter > 1 ? `${endedAfter} lines` : "line"}, so we did not type the rest.`;
}

function unreadWords({ actual, stderr }: Example): string {
  if (actual.trim() !== "")
    return "We could not pick it out, at the point where it is due, from what your program printed.";
  if (actual !== "") return "Your program printed only spaces or empty lines.";
  return `Your program printed nothing${stderr ? " to standard output" : ""}.`;
}

/** What the signs stand for, where the texts have characters that cannot be seen. */
export function legendOf({ expected, actual, exact, kind, expectedLines = [], actualLines = [] }: Difference): string {
  const text = [expected, actual, ...expectedLines, ...actualLines].join("");
  const signs = [
    ...(exact && !kind ? ["· is a space", "↵ a line break"] : []),
    ...(text.includes("\t") ? ["→ stands for a tab"] : []),
    ...(typeof actual !== "string" && actualLines.length === 0 ? ["we put a space between the cells"] : []),
  ];
  return signs.length > 0 ? ` (${signs.join(", ")})` : "";
}

export function comparisonWords(example: Example): string {
  const { difference } = example;
  if (difference.kind !== "unread") return `We compared: ${difference.label}${legendOf(difference)}`;
  return `We looked for: ${difference.label}. ${unreadWords(example)}`;
}

export const stderrTitle = "Your program printed this to standard error, which is not compared";

/** What stands in place of a comparison that would only say again that the test failed. */
export function outcomeOf({ difference: { label, actual }, problem }: Example): InputBlock[] | undefined {
  if (label === "ending" && problem) return [];
  if (label !== testResult) return undefined;
  const [verdict = "", ...message] = linesOf(String(actual));
  if (message.length > 0) return [{ title: "The test says", lines: message }];
  return problem ? [] : [{ title: "The test's result", lines: [verdict] }];
}
