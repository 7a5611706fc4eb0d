import type { Program } from "../model/transcript.js";

class OutOfTime extends Error {}

/** An overall time limit for examining one program. */
export class Budget {
  ranOut = false;

  constructor(private readonly deadline: number = Infinity) {}

  /** The same program, which starts no run after the deadline. */
  limit(program: Program): Program {
    return {
      play: async (script) => {
        this.ranOut ||= Date.now() > this.deadline;
        if (this.ranOut) throw new OutOfTime();
        return program.play(script);
      },
    };
  }
}

/** The result of some runs, or undefined if the budget did not allow them. */
export async function withinBudget<T>(runs: Promise<T>): Promise<T | undefined> {
  try {
    return await runs;
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}
