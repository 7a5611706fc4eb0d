// How alike two programs are. Whether that is remarkable is for standing-out.ts to say.
import type { Cohort } from "./cohorts.js";
import { PrintIndex, type Weighing } from "./print-index.js";
import { isCouple, type Prints } from "./prints.js";

/** A program has many more uncommon runs than couples, and restructuring breaks them sooner. */
const runWeight = 1 / 16;
/** Less than this of one's own is too little to be wholly like anything. */
const leastTotal = 4;
/** What most of the class has keeps a trace of weight, which orders the pairs that share nothing else. */
const trace = 0.1;
/** Scores are whole numbers of steps, which are compact, and sort alike on every machine. */
export const scoreSteps = 10_000;

const weigh: Weighing = (_, share, print) =>
  (isCouple(print) ? 1 : runWeight) * Math.max(1 - 2 * share, trace * (1 - share));

const listsOf = (files: Prints[]): Uint32Array[] => files.flatMap(({ couples, shortRuns }) => [couples, shortRuns]);

/** Gives one member's score against each member, in steps: the weight they share, over the mean of their own. */
export function scorerOf({ members, starter }: Cohort): (member: number) => Uint16Array {
  const lists = members.map(({ files }) => listsOf(files));
  const index = new PrintIndex(lists, listsOf(starter), weigh);
  const totals = index.totals.map((total) => Math.max(total, leastTotal));
  return (member) => {
    const own = totals[member] ?? 0;
    const shared = index.sharedWithEach(member);
    return new Uint16Array(
      shared.map((weight, other) => Math.round((scoreSteps * weight) / Math.sqrt(own * (totals[other] ?? 0)))),
    );
  };
}
