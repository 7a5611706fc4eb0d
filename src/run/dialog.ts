import type { Launch } from "../languages/launch.js";
import type { Input } from "./invocation.js";
import type { Recording } from "./recording.js";
import type { Session } from "./session.js";
import type { Silence } from "./silence.js";

const stopMilliseconds = 2000;

/** Lets a player type at a running program. */
export async function converse(
  { player, endsInput }: Extract<Input, { kind: "dialog" }>,
  session: Session,
  recording: Recording,
  { paced, hasLauncher: greets = true }: Launch,
  silence: Silence,
): Promise<void> {
  if (greets) await recording.started();
  const isPaced = paced && recording.greeting !== "unpaced";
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
    return session.endInput();
  }
  if (!session.isSupervisor || !isPaced) return session.cutOff({ ending: "still-waiting" });
  // Asking it to stop keeps the supervisor for the next run.
  recording.cutOff = { ending: "still-waiting" };
  session.send("\0S");
  const timer = setTimeout(() => session.cutOff({ ending: "still-waiting" }), stopMilliseconds);
  await recording.finished();
  clearTimeout(timer);
}
