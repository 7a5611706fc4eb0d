import type { Ending } from "../../model/transcript.js";

/** Why a run was ended before its time. */
export interface CutOff {
  ending: Ending;
  message?: string;
  /** About how long it takes to run into this limit, as a multiple of the time limit for computing. */
  waste?: number;
  /** It is the machine that is to blame. */
  isOurFault?: boolean;
}

const loopAdvice = "Look for a loop whose condition never becomes false.";

export const cutOffs = {
  keptRunning: { ending: "timed-out", waste: 1, message: `It kept running and had to be stopped. ${loopAdvice}` },
  keptPrinting: { ending: "timed-out", waste: 2, message: `It kept printing and had to be stopped. ${loopAdvice}` },
  stoodStill: {
    ending: "timed-out",
    waste: 2,
    message: "It stood still, neither ending nor reading input, and had to be stopped.",
  },
  printedTooMuch: {
    ending: "output-limit",
    waste: 0.2,
    message: "It printed far too much and had to be stopped. Look for a loop that never ends.",
  },
  wroteTooMuch: {
    ending: "output-limit",
    waste: 0.2,
    message: "It wrote far too much to files and had to be stopped.",
  },
  usedTooMuchMemory: {
    ending: "memory-limit",
    waste: 0.25,
    message: "It used too much memory. Look for a list or array that grows without end.",
  },
  startedTooMany: { ending: "crashed", waste: 0.2, message: "It started too many processes or threads." },
  neverGotToRun: { ending: "timed-out", isOurFault: true, message: "the machine was too busy to finish a run" },
} as const satisfies Record<string, CutOff>;
