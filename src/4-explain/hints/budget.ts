import type { Run, Runnable } from "../../3-observe/runnable.js";

export class BudgetSpent extends Error {}

/** In warm runs with a fixed input, each of which takes a few milliseconds. */
const wholeBudget = 1600;
const [coldRun, turnsPerRun, cutOffRun] = [8, 12, 200];

function costOf({ warm, turns, waste = 0 }: Run): number {
  return (warm ? 1 : coldRun) + Math.floor(turns.length / turnsPerRun) + Math.ceil(waste * cutOffRun);
}

/** What the search for one program's slip may use. It counts runs and builds, and never looks at the clock. */
export class Budget {
  private left = wholeBudget;

  /** The same program, whose runs are paid for. Each driver is another build. `weight` is for longer runs. */
  charging(program: Runnable, buildCost: number, weight: number): Runnable {
    const built = new Set<string | undefined>();
    return {
      lanes: 1,
      ways: program.ways,
      run: async (script, options) => {
        if (this.left <= 0) throw new BudgetSpent();
        const start = options.kase?.start?.id;
        if (!built.has(start)) this.left -= buildCost;
        built.add(start);
        const run = await program.run(script, options);
        this.left -= costOf(run) + Math.floor(weight / 10);
        return run;
      },
    };
  }
}
