import { looksLikeQuestion } from "../compare/prompts.js";
import { asksForAKey } from "../dialog/prompt.js";
import { linesOf, printedText, type Turn } from "../model/transcript.js";
import type { RunResult } from "../run/invocation.js";

/** In other languages the key is mostly still called Enter. That word alone counts only if the program then waits. */
const namesAKey =
  /\S.*\b(enter|intro|invio|entrée|eingabetaste|tecla|tasto|touche|taste)\b|^\W*enter\W+to\b|клавиш|回车|任意键/i;
const longestPrompt = 200;

function endsByWaiting({ turns, waitedAtEnd }: RunResult): boolean {
  const last = turns.at(-1);
  return (waitedAtEnd !== undefined || last?.typed === "") && last?.printed.slice(waitedAtEnd).trim() === "";
}

/** The run without a last line such as "Press Enter to exit", and without just those words if they follow others. */
export function withoutClosingPrompt(run: RunResult): RunResult[] {
  const at = run.turns.findLastIndex(({ printed }) => printed.trim() !== "");
  const turn = run.turns[at];
  const text = turn?.printed.trimEnd() ?? "";
  const lineStart = text.lastIndexOf("\n") + 1;
  const line = text.slice(lineStart, lineStart + longestPrompt);
  const request = line.search(asksForAKey);
  if (!turn || (request < 0 && !(endsByWaiting(run) && namesAKey.test(line)))) return [];
  // The empty lines that set the prompt off go with it.
  let end = lineStart;
  while (end > 1 && text[end - 2] === "\n") end--;
  const before = line.slice(0, Math.max(0, request)).trimEnd();
  // A number before the request is an answer, right or wrong, and so is never dropped.
  const rests = [
    ...(/\d/.test(before) ? [] : [text.slice(0, end)]),
    ...(before ? [text.slice(0, lineStart) + before] : []),
  ];
  const later = run.turns.slice(at + 1).map((each) => ({ ...each, printed: "" }));
  return rests.map((printed) => ({
    ...run,
    turns: [...run.turns.slice(0, at), { ...turn, printed }, ...later],
    waitedAtEnd: undefined,
  }));
}

/** The input with one more line, by default an empty one. */
export function withEnter(input: string, line = ""): string {
  return input === "" || input.endsWith("\n") ? `${input}${line}\n` : `${input}\n${line}\n`;
}

/** Whether Enter was all that a failed run still wanted: given that, the program ends, with nothing more to say. */
export function onlyWantedEnter(failed: RunResult, givenEnter: RunResult): boolean {
  return givenEnter.ending === "exited" && printedText(givenEnter).trimEnd() === printedText(failed).trimEnd();
}

/** Whether a run that was given one more Enter than its case has ended on it, with nothing more to say. */
export function endedOnEnter({ ending, turns }: RunResult, lines: number): boolean {
  return ending === "exited" && turns.length === lines + 2 && turns.at(-1)?.printed.trim() === "";
}

/** A piped run does not show where the program waited. A typed one shows at least what it prints before it reads. */
export function withOpeningOf(typed: RunResult, piped: RunResult, input: string): RunResult | undefined {
  const [opening, all] = [typed.turns[0]?.printed ?? "", printedText(piped)];
  if (typed.turns.length < 2 || opening === "" || !all.startsWith(opening)) return undefined;
  const lines = linesOf(input);
  const rest = lines.map((line, at) => ({
    typed: line,
    printed: at === lines.length - 1 ? all.slice(opening.length) : "",
  }));
  return { ...piped, turns: [{ printed: opening }, ...rest] };
}

/** Whether a line of several values was followed by something that may be a prompt for one of them. */
export function mayPromptWithinLines({ turns }: RunResult): boolean {
  const mayBePrompt = (printed: string): boolean =>
    /[:?>：？]/.test(printed) || looksLikeQuestion(printed.split("\n", 1)[0] ?? "");
  return turns.some(({ typed, printed }) => typed?.trim().includes(" ") && mayBePrompt(printed));
}

/**
 * Turns a run that was typed word by word into one turn for each line. A program that asks for each value of a line
 * prints those prompts after the line was typed. They are put before it, where they would have been on separate lines.
 */
export function byLines(run: RunResult): RunResult {
  const [opening = { printed: "" }, ...pieces] = run.turns;
  const turns: Turn[] = [{ ...opening }];
  let line: Turn = { typed: "", printed: "" };
  for (const [at, { typed = "", printed }] of pieces.entries()) {
    const endsLine = !typed.endsWith(" ") || at === pieces.length - 1;
    const before = turns.at(-1);
    const isPrompt = !endsLine && line.printed === "" && looksLikeQuestion(printed) && !printed.trim().includes("\n");
    if (before && isPrompt) before.printed += printed;
    line = { typed: line.typed + typed, printed: line.printed + (isPrompt ? "" : printed) };
    if (!endsLine) continue;
    turns.push(line);
    line = { typed: "", printed: "" };
  }
  return { ...run, turns };
}
