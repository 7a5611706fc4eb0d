import { behaveAlike, type Invocation, type Runnable, type RunResult } from "./invocation.js";

/** The two ways to run a Java or Node program: in a runtime that is kept between runs, and in a new one. */
export interface Runtimes {
  reused: Runnable;
  fresh: Runnable;
  /** The reused one cannot word a crash as the real one does. */
  repeatsCrashes?: boolean;
}

/**
 * A reused runtime only imitates a new process, so a new process has the last word: on one submission's first result,
 * on any limit, and on each fault that it has not yet shown too. Once the two disagree, the imitation is given up.
 */
export class Confirmer {
  private readonly confirmed = new Set<string>();
  private state: "untried" | "trusted" | "given-up" = "untried";
  /** Callers try a failed input both piped and typed, and one new process can vouch for both. */
  private lastPiped?: { kase: Invocation["kase"]; text: string; result: RunResult };

  async run(invocation: Invocation, { reused, fresh, repeatsCrashes }: Runtimes): Promise<RunResult> {
    const { input, faultsIn } = invocation;
    const isFixed = input.kind !== "dialog";
    if (this.state === "given-up" || (isFixed && !faultsIn)) return fresh(invocation);
    const result = await reused(invocation);
    if (result.limit) this.state = "given-up";
    if (result.limit || (repeatsCrashes && isFixed && result.ending === "crashed")) return fresh(invocation);
    // A player that explores a random program never sees the same run twice, so there is nothing to compare.
    if (!faultsIn) return result;

    const namesIn = async (each: RunResult): Promise<string[]> =>
      (await faultsIn(each)).map((fault) => `${input.kind} ${fault}`);
    const faults = await namesIn(result);
    if (this.state === "trusted" && faults.every((fault) => this.confirmed.has(fault))) return result;
    const truth = await this.truthOf(result, invocation, fresh);
    // What one run leaves behind in the runtime shows only in the next.
    const again = this.state === "untried" ? [await namesIn(await reused(invocation))] : [];
    const agrees = [await namesIn(truth), ...again].every((others) => others.join() === faults.join());
    this.state = agrees ? "trusted" : "given-up";
    for (const fault of faults) this.confirmed.add(fault);
    return truth;
  }

  private async truthOf(result: RunResult, invocation: Invocation, fresh: Runnable): Promise<RunResult> {
    const { input, kase } = invocation;
    if (input.kind === "dialog") return fresh(invocation);
    const { text } = input;
    if (!this.lastPiped || this.lastPiped.kase !== kase || this.lastPiped.text !== text)
      this.lastPiped = { kase, text, result: await fresh({ ...invocation, input: { kind: "piped", text } }) };
    const piped = this.lastPiped.result;
    if (input.kind === "piped") return piped;
    return behaveAlike(piped, result) && (kase?.stderr === undefined || piped.stderr === result.stderr)
      ? result
      : fresh(invocation);
  }
}
