import { linesOf, type Player } from "../../model/transcript.js";
import type { Recording } from "./recording.js";
import type { Session } from "./session.js";
import type { Silence } from "./silence.js";

const stopMilliseconds = 2000;

export interface Conversation {
  session: Session;
  recording: Recording;
  silence: Silence;
  /** Whether the launcher was asked to signal each wait. */
  paced: boolean;
  warm: boolean;
  /** What the player types is followed by end of file. */
  endsInput: boolean;
}

/** A player who types a fixed input. */
export function typist(input: string): Player {
  return async (terminal) => {
    for (const line of linesOf(input)) await terminal.type(line);
  };
}

/** Lets a player type at a running program, and stops the program if it still waits when the player has done. */
export async function converse(
  player: Player,
  { session, recording, silence, paced, warm, endsInput }: Conversation,
): Promise<void> {
  await session.started;
  const isPaced = paced && session.greeting !== "unpaced";
  const settle = async (): Promise<string> => {
    await (isPaced ? recording.settled() : silence.settled(recording, session.tree.pid));
    return recording.lastPrinted;
  };
  await player({
    opening: await settle(),
    get waiting(): boolean {
      return recording.waiting;
    },
    type: async (line) => {
      if (!recording.waiting) return "";
      recording.typed(line);
      session.send(line);
      return settle();
    },
  });
  if (!recording.waiting) return;
  if (endsInput) {
    recording.inputEnded();
    session.tree.stdin?.end();
    return;
  }
  if (!warm || !isPaced) return session.cutOff({ ending: "still-waiting" });
  // Asking it to stop keeps the warm process for the next run.
  recording.cutOff = { ending: "still-waiting" };
  session.send("\0S");
  const timer = setTimeout(() => session.cutOff({ ending: "still-waiting" }), stopMilliseconds);
  await recording.finished();
  clearTimeout(timer);
}
