import { noPrint } from "./prints.js";

/** What a fingerprint counts for, by how many have it besides a pair, and what share of the rest of the class they are. */
export type Weighing = (others: number, share: number, print: number) => number;

function joined(lists: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}

/** The fingerprints in some lists, sorted, each once. It works in place, since `filter` would box millions of numbers. */
function distinct(lists: Uint32Array[]): Uint32Array {
  const all = joined(lists).sort();
  let count = 0;
  for (const print of all) if (print !== noPrint && print !== all[count - 1]) all[count++] = print;
  return all.slice(0, count);
}

/** Where a fingerprint is in a sorted list, or -1. */
function placeOf(sorted: Uint32Array, print: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < print) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === print ? low : -1;
}

/** Who has each fingerprint of a class, and what it counts for. Typed arrays keep millions of them in little memory. */
export class PrintIndex {
  /** The weight of all of each submission's fingerprints. */
  readonly totals: number[];
  private readonly prints: Uint32Array;
  private readonly weights: Float64Array;
  /** Each submission's fingerprints, as places in `prints`. */
  private readonly held: Uint32Array[];
  /** The holders of the fingerprint at a place are those from `starts[place]` up to `starts[place + 1]`, in order. */
  private readonly holders: Uint32Array;
  private readonly starts: Uint32Array;

  /** Each submission, and the starter code, is one list of fingerprints for each file. */
  constructor(submissions: Uint32Array[][], starter: Uint32Array[], weigh: Weighing) {
    const own = submissions.map(distinct);
    const prints = distinct(own);
    this.prints = prints;
    this.held = own.map((list) => list.map((print) => placeOf(prints, print)));

    const counts = new Uint32Array(prints.length);
    for (const places of this.held) for (const place of places) counts[place] = (counts[place] ?? 0) + 1;
    // The two of a pair are no part of "the rest", or in a class of three whatever they share would be common.
    const rest = Math.max(submissions.length - 2, 1);
    this.weights = new Float64Array(counts).map((count, place) => {
      const others = Math.max(count - 2, 0);
      return weigh(others, others / rest, prints[place] ?? noPrint);
    });
    for (const print of distinct(starter)) {
      const place = placeOf(prints, print);
      if (place >= 0) this.weights[place] = 0;
    }
    this.totals = this.held.map((places) => places.reduce((sum, place) => sum + (this.weights[place] ?? 0), 0));

    this.starts = new Uint32Array(prints.length + 1);
    for (let place = 0; place < counts.length; place++)
      this.starts[place + 1] = (this.starts[place] ?? 0) + (counts[place] ?? 0);
    this.holders = new Uint32Array(this.starts.at(-1) ?? 0);
    const next = this.starts.slice();
    for (const [holder, places] of this.held.entries()) {
      for (const place of places) {
        const at = next[place] ?? 0;
        this.holders[at] = holder;
        next[place] = at + 1;
      }
    }
  }

  weightOf(print: number): number {
    return this.weights[placeOf(this.prints, print)] ?? 0;
  }

  /** The weight that one submission shares with each of the class, itself included. */
  sharedWithEach(submission: number): Float64Array {
    const { holders, starts, weights } = this;
    const shared = new Float64Array(this.held.length);
    for (const place of this.held[submission] ?? []) {
      const weight = weights[place] ?? 0;
      const end = weight > 0 ? (starts[place + 1] ?? 0) : 0;
      for (let at = starts[place] ?? 0; at < end; at++) {
        const other = holders[at] ?? 0;
        shared[other] = (shared[other] ?? 0) + weight;
      }
    }
    return shared;
  }
}
