import { type Answer, type Answers, anything, type Case, type Terminal, type Transcript } from "gridgrade";
import { type Action, actionsOf, layoutOf, linesFor, type Speech } from "./actions.js";
import { cellsOf, type Furniture, isDashes, isRowOf, readGrid, withoutFurniture } from "./screen.js";
import { type Phrasing, readCount, readValue } from "./sentences.js";
import { empty } from "./solution.js";

export interface Dialect {
  speech: Speech;
  furniture: Furniture;
  phrasing: Phrasing;
}

export const longValueRefused = "refused, or cut to one character";
export const longValueStored = "stored whole";

export async function play(terminal: Terminal, kase: Case, { speech }: Dialect): Promise<void> {
  for (const line of actionsOf(kase).flatMap((action) => linesFor(action, speech))) await terminal.type(line);
}

function alphabetOf(kase: Case): string {
  const typed = actionsOf(kase).map((action) => (action.kind === "add" ? action.value + (action.tooLong ?? "") : ""));
  return (
    empty +
    layoutOf(kase)
      .values.map(({ value }) => value)
      .join("") +
    typed.join("")
  );
}

/** What an action printed after its last line, less the menu and any grid. Earlier turns hold only prompts. */
export function sentencesOf(
  transcript: Transcript,
  kase: Case,
  { speech, furniture }: Dialect,
): (string | undefined)[] {
  const alphabet = alphabetOf(kase);
  const isGridRow = (line: string): boolean =>
    isRowOf(alphabet, line) && (cellsOf(line).length > 1 || (isDashes(line) && line !== empty));
  return repliesOf(transcript, actionsOf(kase), speech).map(
    (reply) =>
      reply &&
      withoutFurniture(reply, furniture)
        .filter((line) => !isGridRow(line))
        .join("\n"),
  );
}

function repliesOf({ turns }: Transcript, actions: Action[], speech: Speech): (string | undefined)[] {
  let turn = 0;
  return actions.map((action) => {
    turn += linesFor(action, speech).length;
    return turns[turn]?.printed;
  });
}

/** Judges a long value from the add that follows it: the program must have gone on, and stored no more than a character. */
function longValueFate(actions: Action[], answers: Answer[], replies: (string | undefined)[]): Answer {
  const [long, next] = actions.filter((action) => action.kind === "add");
  if (!long?.tooLong || !next) return undefined;
  const { tooLong } = long;
  const shown = answers.slice(2).flat(3);
  const text = replies.slice(2).join("\n");
  if (!shown.includes(next.value) && !text.includes(tooLong)) return "the program lost its way";
  if (text.includes(tooLong)) return longValueStored;
  return shown.some((cell) => cell === tooLong.at(-1)) ? "its last character was stored" : longValueRefused;
}

export function read(transcript: Transcript, kase: Case, dialect: Dialect): Answers {
  const { speech, furniture, phrasing } = dialect;
  const actions = actionsOf(kase);
  const alphabet = alphabetOf(kase);
  const replies = repliesOf(transcript, actions, speech);
  const sentences = sentencesOf(transcript, kase, dialect);
  const answers = actions.map((action, index): Answer => {
    const [reply, sentence] = [replies[index], sentences[index]];
    if (reply === undefined || sentence === undefined) return undefined;
    if (action.kind === "print") return readGrid(reply, alphabet, furniture, furniture.again);
    if (action.kind === "query") return readValue(sentence, alphabet, phrasing);
    return action.kind === "count" ? readCount(sentence, phrasing) : undefined;
  });

  // A program that ends right after a good answer has a broken menu. That is not held against the feature as well.
  const reached = replies.findLastIndex((reply) => reply !== undefined);
  const endedAtMenu =
    transcript.turns.length === 1 + actions.slice(0, reached + 1).flatMap((action) => linesFor(action, speech)).length;
  const answersTo = (kind: Action["kind"]): Answer[] =>
    actions.flatMap((action, index) => {
      const isExcused =
        index > reached && endedAtMenu && actions[reached]?.kind === kind && answers[reached] !== undefined;
      return action.kind === kind ? [isExcused ? anything : answers[index]] : [];
    });
  return {
    "first grid": readGrid(transcript.turns[0]?.printed ?? "", alphabet, furniture, furniture.first),
    "printed grid": answersTo("print").at(-1),
    "values at the spots": answersTo("query"),
    counts: answersTo("count"),
    "long value": longValueFate(actions, answers, replies),
    afterwards:
      transcript.ending === "still-waiting" || actions.at(-1)?.kind === "quit"
        ? "the menu comes again"
        : "the program has ended",
  };
}
