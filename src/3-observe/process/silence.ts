import { setTimeout as delay } from "node:timers/promises";
import { usageOf } from "../../sandbox/proc.js";
import type { Recording } from "./recording.js";

const pollMilliseconds = 4;
const quietPolls = { confirmedAsleep: 2, atKnownPrompt: 5, otherwise: 100 };

/** The last resort for knowing that a program waits, where its launcher cannot say: it has gone quiet. */
export class Silence {
  private readonly knownPrompts = new Set<string>();

  constructor(private readonly hasProc: boolean) {}

  async settled(recording: Recording, pid: number): Promise<void> {
    let quiet = 0;
    while (!recording.over) {
      const before = recording.bytes;
      await delay(pollMilliseconds);
      const isQuiet = recording.bytes === before && !(this.hasProc && usageOf(pid).busy);
      quiet = isQuiet ? quiet + 1 : 0;
      const prompt = recording.lastPrinted.slice(-20);
      const patience = this.hasProc ? "confirmedAsleep" : this.knownPrompts.has(prompt) ? "atKnownPrompt" : "otherwise";
      if (quiet < quietPolls[patience] || recording.over) continue;
      if (prompt !== "") this.knownPrompts.add(prompt);
      recording.pause();
      return;
    }
  }
}
