import type { Trials } from "../../languages/trials.js";
import type { Framework } from "../../model/start.js";
import { printedText } from "../../model/transcript.js";
import { type Runnable, timeToReach } from "../../run/invocation.js";

export class BudgetSpent extends Error {}

/** In runs with a fixed input, each of which takes a few milliseconds. */
const wholeBudget = 1600;
const [turnsPerRun, charactersPerRun, cutOffRun] = [12, 5000, 200];
/** A file of unit tests is run whole, and its framework takes longer to start than the tests take. */
const frameworkCosts: Record<Framework, number> = { unittest: 40, pytest: 150, junit4: 150, junit5: 200 };

/** What the search for one program's slip may use. It counts runs and builds, and never looks at the clock. */
export class Budget {
  private left = wholeBudget;

  /** Where points depend on the search, it must reach the same edits however slowly this machine starts a run. */
  constructor(private readonly decidesPoints: boolean) {}

  /** The same program, whose runs are paid for. Each driver is another build. `weight` is for longer runs. */
  charging(program: Runnable, { buildCost, slowStartCost, runCost = 1 }: Trials, weight: number): Runnable {
    const built = new Set<string | undefined>();
    return async (invocation) => {
      if (this.left <= 0) throw new BudgetSpent();
      const { id, unitTests } = invocation.kase?.start ?? {};
      if (!built.has(id)) this.left -= buildCost + (unitTests ? frameworkCosts[unitTests.framework] : 0);
      built.add(id);
      const result = await program(invocation);
      const size = result.turns.length / turnsPerRun + printedText(result).length / charactersPerRun;
      const start = result.startedSlowly && !this.decidesPoints ? slowStartCost : runCost;
      const waited = result.limit ? Math.ceil(timeToReach[result.limit] * cutOffRun) : 0;
      this.left -= (unitTests ? 0 : start) + Math.floor(size) + waited + Math.floor(weight / 10);
      return result;
    };
  }
}
