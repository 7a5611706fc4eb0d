// Which pairs are more alike than their class and their length explain. docs/figures.md gives the measured rates.
import type { Cohort } from "./cohorts.js";
import { PrintIndex, type Weighing } from "./print-index.js";
import type { Prints } from "./prints.js";

/** Two members of a cohort, the earlier first. `rank` is 0 if either has no closer partner, 1 if only one, and so on. */
export interface Standout {
  a: number;
  b: number;
  rank: number;
}

/** Enough for every pair in a ring of ten. */
const mostPartners = 9;
/** A fingerprint counts half if this many have it besides the pair. It falls slowly, or a ring would hide itself. */
const halfAt = 12;

const weigh: Weighing = (others, share) => (share > 0.5 ? 0 : halfAt / (halfAt + others));

const listsOf = (files: Prints[]): Uint32Array[] => files.flatMap(({ couples, longRuns }) => [couples, longRuns]);

/** The uncommon code of a cohort. */
export function evidenceOf({ members, starter }: Cohort): PrintIndex {
  const lists = members.map(({ files }) => listsOf(files));
  return new PrintIndex(lists, listsOf(starter), weigh);
}

/** For a class of some size, the part of their uncommon code that two must share, given how much that is. */
function barFor(size: number): (shared: number) => number {
  const least = 0.25;
  // A small class says little about what is common.
  const forSmallClass = 0.55 / (1 + (size - 2) / 6);
  // Short programs agree by chance, and a large class gives chance more tries.
  const byChance = Math.max(10, 4.5 * Math.log(size));
  return (shared) => least + forSmallClass + byChance / shared;
}

/** The pairs that stand out, as far as they are among the closest of one of the two. */
export function standoutsIn(evidence: PrintIndex): Standout[] {
  const { totals } = evidence;
  const barAt = barFor(totals.length);
  const found = new Map<number, Standout>();
  for (const [one, total] of totals.entries()) {
    const partners: { other: number; part: number }[] = [];
    evidence.sharedWithEach(one).forEach((shared, other) => {
      const part = shared / Math.sqrt(total * (totals[other] ?? 0));
      if (other !== one && shared > 0 && part >= barAt(shared)) partners.push({ other, part });
    });
    const closest = partners.sort((x, y) => y.part - x.part).slice(0, mostPartners);
    for (const [rank, { other }] of closest.entries()) {
      const [a, b] = [Math.min(one, other), Math.max(one, other)];
      const key = a * totals.length + b;
      found.set(key, { a, b, rank: Math.min(rank, found.get(key)?.rank ?? rank) });
    }
  }
  return [...found.values()];
}
