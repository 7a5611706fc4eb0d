import { setTimeout as delay } from "node:timers/promises";
import type { Dialog, Program } from "gridgrade";
import { playRound, type Round } from "./round.js";

/**
 * Starts a program again and again for new fields. One that calls srand(time(0)) plants the same field all through a
 * second, so a repeat is waited out, up to `maxWaits` times; one that never seeds has no other field to give.
 */
export class FreshFields {
  private readonly seen = new Set<string>();
  private repeats = 0;
  private waits = 0;

  constructor(
    private readonly program: Program,
    private readonly dialog: Dialog,
    private readonly maxWaits: number,
  ) {}

  get exhausted(): boolean {
    return this.repeats > 1 || (this.repeats > 0 && this.waits >= this.maxWaits);
  }

  async play(steer: (round: Round, isRepeat: boolean) => Promise<void>): Promise<Round | undefined> {
    if (this.repeats > 0) {
      this.waits += 1;
      await delay(1020 - (Date.now() % 1000));
    }
    return playRound(this.program, this.dialog, (round) => {
      const key = round.planted.join();
      this.repeats = this.seen.has(key) ? this.repeats + 1 : 0;
      this.seen.add(key);
      return steer(round, this.repeats > 0);
    });
  }
}
