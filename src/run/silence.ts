import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { activityOf } from "../sandbox/proc.js";
import type { Recording } from "./recording.js";

const pollMilliseconds = 4;
/** A program that polls for input also pauses, so even a pause is taken for a wait in the end. */
const quietPolls = { reading: 1, atKnownPrompt: 5, asleep: 10, unseen: 100, pausing: 150 };

/** The last resort for knowing that a program waits, where its launcher cannot say: it has gone quiet. */
export class Silence {
  private readonly knownPrompts = new Set<string>();

  constructor(private readonly hasProc: boolean) {}

  async settled(recording: Recording, pid: number): Promise<void> {
    let quiet = 0;
    while (!recording.over) {
      const before = recording.bytes;
      await delay(pollMilliseconds);
      const activity = this.hasProc ? activityOf(pid) : "unseen";
      // What it printed before it fell asleep may still be in the pipe, and one timer can follow another unread.
      await nextTurn();
      await nextTurn();
      quiet = activity === "busy" || recording.bytes !== before ? 0 : quiet + 1;
      if (activity === "busy" || recording.over) continue;
      const prompt = recording.lastPrinted.slice(-20);
      if (quiet < quietPolls[activity] && !(this.knownPrompts.has(prompt) && quiet >= quietPolls.atKnownPrompt))
        continue;
      if (prompt !== "") this.knownPrompts.add(prompt);
      recording.pause();
      return;
    }
  }
}
