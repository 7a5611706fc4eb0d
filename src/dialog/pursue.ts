import type { Terminal, Transcript, Turn } from "../model/transcript.js";
import { type Errand, Progress, type Purpose, type Reply } from "./errand.js";
import { Prompt } from "./prompt.js";

/** What a program printed up to its next wait, or its end. */
export interface Heard {
  printed: string;
  waiting: boolean;
}

/** Says what a wait is for, or nothing to stop there. */
export type Guide = (progress: Progress, printed: string) => Purpose | undefined;

/** Yields each line to type and is told what came of it, so that it can drive a program or retrace a transcript. */
export type Steps<Result> = Generator<string, Result, Heard>;

/** What came of a whole run. */
export interface Talk {
  /** The way to the first menu. */
  opening: Reply;
  /** One for each errand that was begun. */
  replies: Reply[];
  /** The reply with which it stopped. */
  last: Reply;
}

const maxAsides = 8;
const maxGuesses = 3;

/** Getting to the first menu is an errand too, with nothing to choose. */
export const starting: Errand = { choice: "" };

/** Answers each wait until the menu is back. `heard` is what the errand's choice brought. */
export function* follow(errand: Errand, guide: Guide, first: Heard): Steps<Reply> {
  const progress = new Progress(errand);
  const turns: Turn[] = [{ ...(errand !== starting && { typed: errand.choice }), printed: first.printed }];
  const reply: Reply = { printed: first.printed, prompts: [], typed: progress.typed, turns, end: "ended" };
  let guesses = 0;
  for (let heard = first; heard.waiting; ) {
    const purpose = guide(progress, heard.printed);
    if (purpose?.kind === "menu") return { ...reply, end: "menu" };
    if (!purpose || (purpose.kind === "aside" && purpose.isGuess)) reply.unanswered ??= new Prompt(heard.printed).text;
    let typed: string | undefined;
    if (purpose?.kind === "aside") {
      progress.noteAside();
      guesses += Number(purpose.isGuess ?? false);
      if (progress.asides <= maxAsides && guesses <= maxGuesses) typed = purpose.reply;
    } else if (purpose) {
      const line = purpose.kind === "line" ? purpose.line : progress.lineToRepeat;
      typed = line && progress.fill(line);
      if (typed === undefined) return { ...reply, end: "asks-again" };
      reply.prompts.push(heard.printed);
      reply.printed = "";
    }
    if (typed === undefined)
      return { ...reply, end: "lost", unanswered: reply.unanswered ?? new Prompt(heard.printed).text };
    heard = yield typed;
    turns.push({ typed, printed: heard.printed });
    // The typed line ends the line that its prompt was on.
    reply.printed += (reply.printed === "" ? "" : "\n") + heard.printed;
  }
  // It may be our guess that ended it.
  return guesses > 0 && !errand.quits ? { ...reply, end: "lost" } : reply;
}

export function* pursue(errand: Errand, guide: Guide): Steps<Reply> {
  return yield* follow(errand, guide, yield errand.choice);
}

export function* talk(errands: Errand[], guide: Guide, first: Heard): Steps<Talk> {
  const opening = yield* follow(starting, guide, first);
  const replies: Reply[] = [];
  let last = opening;
  for (const errand of errands) {
    if (last.end !== "menu") break;
    last = yield* pursue(errand, guide);
    replies.push(last);
  }
  return { opening, replies, last };
}

export function openingOf(terminal: Terminal): Heard {
  return { printed: terminal.opening, waiting: terminal.waiting };
}

export async function drive<Result>(terminal: Terminal, steps: Steps<Result>): Promise<Result> {
  let step = steps.next();
  while (!step.done) step = steps.next({ printed: await terminal.type(step.value), waiting: terminal.waiting });
  return step.value;
}

/** Goes through a finished run as it was driven. */
export function retrace<Result>({ turns, ending }: Transcript, begin: (first: Heard) => Steps<Result>): Result {
  const heardAt = (at: number): Heard => ({
    printed: turns[at]?.printed ?? "",
    waiting: at + 1 < turns.length || (at + 1 === turns.length && ending === "still-waiting"),
  });
  const steps = begin(heardAt(0));
  let step = steps.next();
  for (let at = 1; !step.done; at++) step = steps.next(heardAt(at));
  return step.value;
}
