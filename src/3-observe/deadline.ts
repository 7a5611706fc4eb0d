import type { Runnable } from "../run/invocation.js";

export class OutOfTime extends Error {}

/** An overall time limit for one program, as an autograder with a timeout of its own needs. */
export class Deadline {
  hasPassed = false;

  /** `time` is by `Date.now()`. */
  constructor(private readonly time: number = Infinity) {}

  /** The same program, which starts no run after the deadline. */
  limit(program: Runnable): Runnable {
    return async (invocation) => {
      this.hasPassed ||= Date.now() > this.time;
      if (this.hasPassed) throw new OutOfTime();
      return program(invocation);
    };
  }
}

/** The result of some runs, or undefined if the deadline did not allow them. */
export async function beforeDeadline<T>(runs: Promise<T>): Promise<T | undefined> {
  try {
    return await runs;
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}
