import type { Run } from "./runnable.js";

/** In the units of a run's `waste`. At the default limits this is 20 seconds. */
const fullAllowance = 10;
const briefAllowance = 30;

/**
 * How long a program that keeps running into limits is waited for. It gets the full limits, then brief ones, and then
 * no more runs. Only runs are counted and never the clock, so the same cases are run however busy the machine is.
 */
export class Patience {
  private wasted = 0;
  private briefRunsWasted = 0;

  constructor(
    private readonly allowance: number = fullAllowance,
    private readonly whole?: Patience,
  ) {}

  get grants(): "full" | "brief" | "none" {
    if (this.wasted < this.allowance) return "full";
    return this.briefRunsWasted < briefAllowance ? "brief" : "none";
  }

  spend(runs: Run[]): void {
    const wasteful = runs.filter(({ waste }) => waste);
    if (this.grants !== "full") this.briefRunsWasted += wasteful.length;
    else {
      this.wasted += wasteful.reduce((sum, { waste = 0 }) => sum + waste, 0);
      this.whole?.spend(runs);
    }
  }

  /** A third of the whole, for work that must leave time for the cases. */
  part(): Patience {
    return new Patience(fullAllowance / 3, this);
  }

  /** A third of the whole, less what has been wasted so far, for work that goes on beside the cases. */
  aside(): Patience {
    return new Patience(fullAllowance / 3 - this.wasted);
  }
}
