import type { Ending, Script } from "../model/transcript.js";
import { badMark, type Errand } from "./errand.js";
import type { KnownWait, Manners } from "./manners.js";
import { asksForAKey, yesAndNo } from "./prompt.js";
import type { Talk } from "./pursue.js";

/** Some errands whose effect is known, from which to learn how a program takes the first of them. */
export interface Lesson {
  errands: Errand[];
  /** In place of the setting's. */
  files?: Script["files"];
  /** The first errand's fields, line by line as in the handout. Give it in the first lesson on each choice. */
  lines?: string[][];
  /** Whether the errands had their effect. Without it, getting back to the menu is enough. */
  worked?(talk: Talk): boolean;
}

/** What came of one run of a lesson. */
export interface Outcome {
  /** With what this run has added. */
  manners: Manners;
  talk: Talk;
  worked: boolean;
  /** Every field was asked for. */
  isComplete: boolean;
  /** Every errand was done, and the program is where it should then be. */
  isInStep: boolean;
  /** How many waits were taken for asides that neither say so nor have been met before. */
  oddAsides: number;
}

export function outcomeOf(lesson: Lesson, talk: Talk, ending: Ending, before: Manners, learnt: KnownWait[]): Outcome {
  const { errands } = lesson;
  const [{ fields = {}, refused } = {}] = errands;
  const isComplete =
    refused !== undefined || Object.keys(fields).every((field) => talk.replies[0]?.typed[field] !== undefined);
  const isOver = errands.at(-1)?.quits ? ending === "exited" : talk.last.end === "menu";
  const isInStep = isComplete && isOver && talk.replies.length === errands.length;
  const worked = isComplete && (lesson.worked?.(talk) ?? isInStep);

  const isAside = ({ purpose }: KnownWait): boolean => purpose.kind === "aside";
  const isOdd = (wait: KnownWait): boolean =>
    isAside(wait) &&
    !yesAndNo(wait.prompt.text) &&
    !asksForAKey.test(wait.prompt.text) &&
    !before.waits.some((known) => isAside(known) && known.prompt.fits(wait.prompt));
  const isPause = ({ purpose }: KnownWait): boolean => purpose.kind === "aside" && purpose.reply === "";
  // Of a run that went wrong only the plain course is kept, so that an unknown wait is still known to be one.
  const wentWell = isInStep || (worked && talk.last.end === "ended");
  const kept = learnt.filter((wait) =>
    isAside(wait) ? wentWell && (worked || !isOdd(wait) || isPause(wait)) : wentWell || !wait.place.includes(badMark),
  );
  return { manners: before.with(kept), talk, worked, isComplete, isInStep, oddAsides: learnt.filter(isOdd).length };
}

function meritOf({ worked, isInStep, isComplete, oddAsides, talk }: Outcome): number[] {
  // A program that prompts for one more line has accepted the one before.
  const prompted = talk.replies[0]?.prompts.filter((prompt) => prompt.trim() !== "").length ?? 0;
  return [worked, isInStep, isComplete, talk.last.end !== "lost", -oddAsides, prompted].map(Number);
}

export function isBetter(outcome: Outcome, other: Outcome): boolean {
  const others = meritOf(other);
  return (
    (meritOf(outcome)
      .map((part, at) => part - (others[at] ?? 0))
      .find(Boolean) ?? 0) > 0
  );
}
