import { type RunResult, timeToReach } from "../run/invocation.js";

/** As multiples of the time limit for computing. At the default limits each is 20 seconds. */
const [atFullLimits, atReducedLimits] = [10, 10];
export const leastTimeShare = 0.1;
const steeredRuns = 30;

/**
 * How long a program that keeps running into limits is waited for. It gets the full limits, then reduced ones, and then
 * no more runs. Only runs are counted and never the clock, so the same cases are run however busy the machine is.
 */
export class TimeBudget {
  private constructor(
    private left: number,
    private readonly reducedShare: number,
    private reducedRuns: number,
    private readonly whole?: TimeBudget,
  ) {}

  /** The reduced time is divided evenly among the cases, so that a few cases each keep their full limits. */
  static forCases(count: number): TimeBudget {
    const share = Math.min(1, Math.max(leastTimeShare, atReducedLimits / count));
    return new TimeBudget(atFullLimits, share, Math.round(atReducedLimits / share));
  }

  /** A third of the whole, less what is spent, for runs that an assignment steers. Those of a probe count here too. */
  forSteering({ isProbe }: { isProbe: boolean }): TimeBudget {
    const left = this.left - (2 * atFullLimits) / 3;
    return new TimeBudget(left, leastTimeShare, steeredRuns, isProbe ? this : undefined);
  }

  get isLow(): boolean {
    return this.left <= 0;
  }

  /** The part of its time limits that the next run gets. */
  get timeShare(): number {
    return !this.isLow ? 1 : this.reducedRuns > 0 ? this.reducedShare : 0;
  }

  spend(runs: RunResult[]): void {
    const limits = runs.flatMap(({ limit }) => limit ?? []);
    if (this.isLow) this.reducedRuns -= limits.length;
    else {
      for (const limit of limits) this.left -= timeToReach[limit];
      this.whole?.spend(runs);
    }
  }
}
