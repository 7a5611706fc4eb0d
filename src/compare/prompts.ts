import { stripVTControlCharacters } from "node:util";
import type { Transcript } from "../model/transcript.js";
import { withoutSpace } from "./text.js";

/** Takes the prompt off what a program printed before it waited for input. */
type PromptRule = (printed: string, isOpening: boolean) => string;

const longestPrompt = 200;

export function looksLikeQuestion(line: string): boolean {
  return /[:?>：？＞]\s*$|^\s*(please|enter|type|input|give|insert|choose|provide)\b/i.test(
    stripVTControlCharacters(line),
  );
}

function withoutUnfinishedLine(printed: string): string {
  return printed.slice(0, printed.lastIndexOf("\n") + 1);
}

/** Drops the unfinished line, or else a finished one that looks like a question. */
function withoutQuestion(printed: string): string {
  if (withoutUnfinishedLine(printed) !== printed) return withoutUnfinishedLine(printed);
  const before = withoutUnfinishedLine(printed.trimEnd());
  return looksLikeQuestion(printed.slice(before.length)) ? before : printed;
}

function withoutLastLine(printed: string): string {
  return withoutUnfinishedLine(printed.trimEnd());
}

/** A line of words and no number that comes before every read, the first included, is a prompt in any language. */
function endsInPlainWords(printed: string): boolean {
  const line = stripVTControlCharacters(printed.slice(withoutLastLine(printed).length)).trim();
  const soundsLikeAResult = /[\d:!]|\b(error|invalid|wrong|not)\b/i.test(line);
  return looksLikeQuestion(line) || (line.includes(" ") && /\p{L}/u.test(line) && !soundsLikeAResult);
}

/** A program may ask for two values that are then typed on one line. */
function withoutTwoQuestions(printed: string): string {
  return withoutQuestion(withoutQuestion(printed));
}

function withoutOpening(rule: (printed: string) => string): PromptRule {
  return (printed, isOpening) => (isOpening ? "" : rule(printed));
}

/** They take ever more for a prompt. */
const promptRules: PromptRule[] = [
  (printed) => printed,
  withoutUnfinishedLine,
  withoutQuestion,
  withoutOpening(withoutQuestion),
  withoutTwoQuestions,
  withoutOpening(withoutTwoQuestions),
];

function readBy(rule: PromptRule, pieces: string[]): string {
  return pieces.map((piece, at) => (at < pieces.length - 1 ? rule(piece, at === 0) : piece)).join("");
}

/** What a program printed before it waited, as the text before its prompt and the prompt. */
export function splitAtPrompt(printed: string): [before: string, prompt: string] {
  const before = withoutQuestion(printed);
  return [before, printed.slice(before.length)];
}

/** The output with the line break that Enter puts after a prompt on a screen, wherever the expected text has one. */
export function withEnterAfterPrompts({ turns }: Pick<Transcript, "turns">, expected: string): string {
  const right = withoutSpace(expected);
  let shown = 0;
  const lineEnds = new Set(expected.split("\n").map((line) => (shown += withoutSpace(line).length)));
  shown = 0;
  const pieces = turns.map(({ printed }, at) => {
    // Once the output differs from the expected one, no place in it stands for a place there.
    shown = right.startsWith(withoutSpace(printed), shown) ? shown + withoutSpace(printed).length : Infinity;
    const isPrompt = looksLikeQuestion(printed.slice(printed.lastIndexOf("\n") + 1));
    const goesOnInLine = turns[at + 1] !== undefined && !turns[at + 1]?.printed.startsWith("\n");
    return isPrompt && goesOnInLine && lineEnds.has(shown) ? `${printed}\n` : printed;
  });
  return pieces.join("");
}

/** The likeliest reading of an output without its prompts. */
export function withoutPrompts({ turns }: Pick<Transcript, "turns">): string {
  return readBy(
    withoutQuestion,
    turns.map(({ printed }) => printed),
  );
}

/** A program that reads all its input at once, as is usual in Node, prints its prompts afterwards: one for each line. */
function* withoutLatePrompts(printed: string, lines: number): Iterable<string> {
  const prompt = /[^\n:?>]*\p{L}[^\n:?>]*[:?>]+\s*/uy;
  const [first] = prompt.exec(printed.slice(0, longestPrompt)) ?? [];
  if (!first || lines === 0) return;
  const between = printed.split(first);
  if (between.length > lines) yield between.slice(0, lines).join("") + between.slice(lines).join(first);
  let rest: string | undefined = printed;
  for (let line = 0; line < lines && rest !== undefined; line++) {
    prompt.lastIndex = 0;
    rest = prompt.test(rest.slice(0, longestPrompt)) ? rest.slice(prompt.lastIndex) : undefined;
  }
  if (rest !== undefined) yield rest;
}

/** Every fair reading of an output without its prompts. */
export function* readingsWithoutPrompts({ turns, waitedAtEnd }: Transcript): Iterable<string> {
  const pieces = turns.map(({ printed }) => printed);
  for (const rule of promptRules) yield readBy(rule, pieces);
  if (pieces.slice(0, -1).every(endsInPlainWords)) yield readBy(withoutLastLine, pieces);
  if (waitedAtEnd === undefined) return;
  const last = pieces.at(-1) ?? "";
  if (waitedAtEnd === 0 && pieces.join("") === last)
    yield* withoutLatePrompts(last, turns.flatMap(({ typed }) => typed?.split("\n") ?? []).length);
  // A program that reads until the input ends prints one prompt more than there are lines.
  const withLastWait = [...pieces.slice(0, -1), last.slice(0, waitedAtEnd), last.slice(waitedAtEnd)];
  if (!endsInPlainWords(last.slice(0, waitedAtEnd))) return;
  for (const rule of promptRules) yield readBy(rule, withLastWait);
}
