import { testFrameworks } from "../../languages/test-frameworks.js";
import type { Trials } from "../../languages/trials.js";
import { printedText } from "../../model/transcript.js";
import { type Runnable, timeToReach } from "../../run/invocation.js";

/** In runs with a fixed input, each of which takes a few milliseconds. */
const wholeBudget = 2000;
const [turnsPerRun, charactersPerRun, cutOffRun] = [12, 5000, 200];

/** What the search for one program's slips may use. It counts runs and builds, and never looks at the clock. */
export class Budget {
  left: number = wholeBudget;

  get isSpent(): boolean {
    return this.left <= 0;
  }

  /** The same program, whose runs are paid for. Each driver is another build. `weight` is for longer runs. */
  charging(program: Runnable, { buildCost, runCost = 1, slowStartCost = runCost }: Trials, weight = 1): Runnable {
    const built = new Set<string | undefined>();
    return async (invocation) => {
      const { id, unitTests } = invocation.kase?.start ?? {};
      // A file of unit tests is run whole, and its framework takes longer to start than the tests take.
      if (!built.has(id)) this.left -= buildCost + (unitTests ? testFrameworks[unitTests.framework].startCost : 0);
      built.add(id);
      const result = await program(invocation);
      const size = result.turns.length / turnsPerRun + printedText(result).length / charactersPerRun;
      const start = result.startedSlowly ? slowStartCost : runCost;
      const waited = result.limit ? Math.ceil(timeToReach[result.limit] * cutOffRun) : 0;
      const steps = result.ending === "exited" && weight > 10 ? weight / 50 : weight / 10;
      this.left -= (unitTests ? 0 : start) + Math.floor(size) + waited + Math.floor(steps);
      return result;
    };
  }
}
