/** Rows of cells. */
export type Grid = string[][];

/** Stands for every answer that passes a test, where more than one is right. */
export interface Matcher {
  readonly description: string;
  accepts(actual: Answer): boolean;
}

/** Something read from a transcript. `undefined` means that the program gave no such answer. */
export type Answer = string | number | boolean | undefined | Matcher | readonly Answer[];

export type Answers = Record<string, Answer>;

/** Matches every answer. */
export const anything: Matcher = { description: "anything", accepts: () => true };

export function matching(description: string, accepts: (actual: Answer) => boolean): Matcher {
  return { description, accepts };
}

class Unanswered implements Matcher {
  readonly description = "(we did not know what to type)";
  constructor(readonly prompt: string) {}

  accepts(): boolean {
    return false;
  }
}

/** Stands in for an answer that was not reached because the grader lost its way at this prompt. */
export function unanswered(prompt: string): Matcher {
  return new Unanswered(prompt);
}

/** The prompt at which the grader lost its way, if any part of an answer is missing for that reason. */
export function unansweredIn(answer: Answer): string | undefined {
  if (Array.isArray(answer)) return answer.map(unansweredIn).find((prompt) => prompt !== undefined);
  return answer instanceof Unanswered ? answer.prompt : undefined;
}

export function hasGap(answer: Answer): boolean {
  return Array.isArray(answer) ? answer.some(hasGap) : answer === undefined || answer instanceof Unanswered;
}

export function isMatcher(answer: Answer): answer is Matcher {
  return typeof answer === "object" && !Array.isArray(answer);
}

export function isGrid(answer: Answer): answer is Grid {
  return Array.isArray(answer) && answer.length > 0 && answer.every(isRow);
}

function isRow(row: Answer): boolean {
  return Array.isArray(row) && row.every((cell) => typeof cell === "string");
}

export function matches(actual: Answer, expected: Answer): boolean {
  if (actual === anything) return true;
  if (isMatcher(expected)) return expected.accepts(actual);
  if (Array.isArray(actual) && Array.isArray(expected)) {
    return actual.length === expected.length && actual.every((part, index) => matches(part, expected[index]));
  }
  return actual === expected;
}

export function showAnswer(answer: Answer): string {
  if (answer === undefined) return "(nothing)";
  if (isMatcher(answer)) return answer.description;
  if (isGrid(answer)) return answer.map((row) => row.join(" ")).join("\n");
  if (Array.isArray(answer)) return answer.map(showAnswer).join("\n");
  return String(answer);
}

/** Thrown through a mistake's steps where a program with that mistake could do anything, such as crash. */
export class Unpredictable extends Error {}

export function unpredictable(): never {
  throw new Unpredictable("The mistake leads outside the grid or to some other undefined result");
}
