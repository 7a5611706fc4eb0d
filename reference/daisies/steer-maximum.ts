import type { Program, Sighting } from "gridgrade";
import { FreshFields } from "./fresh-fields.js";
import { fieldOf, mostAmong, nameOf, readMaximum } from "./reader.js";
import { type Dialect, gatherable, type Round } from "./round.js";
import { daisiesAt, type Spot, spots } from "./solution.js";

/** Enough for a program that refuses an edge, whose fields can be gathered only a few spots deep. */
const maxRuns = 160;
const maxWaits = 3;
/** Below this many daisies, a fresh field is the quicker way to make a spot the maximum. */
const worthDescendingTo = 100;
/** A maximum must stay clear of the indexes, or an answer could not be read. */
const lowestMaximum = 11;
/** A search may fail by the count and not by the spot, so a small maximum and the largest are always tried. */
const [smallMaximum, largestMaximum] = [30, 500];
/** 18% of fields have the largest, unless the program never plants it. */
const runsForLargest = 40;
const tiesToTry = 5;
/** So many spots that were missed are tried on a second field, which shows whether the spot was the cause. */
const missesToRepeat = 3;
/** A run that is lost before it has gathered twice shows next to nothing, and the next is seldom better. */
const maxLostRuns = 20;

function isMiss({ kase, transcript }: Sighting): boolean {
  const named = readMaximum(transcript, kase)["spot with the most"];
  return !Array.isArray(named) || !mostAmong(fieldOf(kase), spots).some((spot) => named.includes(nameOf(spot)));
}

/** Asks M and gathers the maximum, over fresh runs, until every spot that can be has been the only maximum. */
export async function* steerMaximum(program: Program, dialect: Dialect): AsyncIterable<Sighting> {
  const allowed = gatherable(dialect);
  const uncovered = new Set(spots);
  const repeated = new Set<Spot>();
  const misses = new Set<Sighting>();
  const fields = new FreshFields(program, dialect.dialog, maxWaits);

  let ties = 0;
  let lostRuns = 0;
  let [hasTriedSmall, hasTriedLargest] = [false, false];

  const steer = async (round: Round, floor: number): Promise<void> => {
    const at = (spot: Spot): number => daisiesAt(round.field, spot);
    const blocker = Math.max(0, ...spots.filter((spot) => !allowed.includes(spot)).map(at));
    for (let turn = 0; !round.lost; turn++) {
      const tied = mostAmong(round.field, spots);
      const [most] = tied.toSorted((a, b) => Number(uncovered.has(a)) - Number(uncovered.has(b)));
      if (!most) return;
      const isAlone = tied.length === 1;
      const isNews = isAlone ? uncovered.delete(most) : ties++ < tiesToTry;
      const isFirstSmall = isAlone && !hasTriedSmall && at(most) <= smallMaximum;
      // The first two turns always ask, since a search that is never repeated shows only after a gathering.
      if (isNews || isFirstSmall || turn < 2) {
        await round.askMost(turn % 2 === 0 ? "m" : "M");
        const missed = round.sightings.slice(-1).filter(isMiss);
        for (const sighting of missed) misses.add(sighting);
        if (missed.length > 0 && isAlone && repeated.size < missesToRepeat && !repeated.has(most)) {
          repeated.add(most);
          uncovered.add(most);
        }
      }
      hasTriedSmall ||= isFirstSmall;
      hasTriedLargest ||= at(most) >= largestMaximum;
      const seeksSmall = !hasTriedSmall && blocker === 0 && at(most) > lowestMaximum;
      const isWorthIt = turn === 0 || seeksSmall || [...uncovered].some((spot) => at(spot) >= Math.max(floor, blocker));
      if (!round.lost && isWorthIt && allowed.includes(most)) await round.gather(most);
      else if (!round.lost) return;
      if (round.lost && turn < 2) lostRuns += 1;
    }
  };

  const sightings: Sighting[] = [];
  for (let run = 0; run < maxRuns && (uncovered.size > 0 || (!hasTriedLargest && run < runsForLargest)); run++) {
    const round = await fields.play((each, isRepeat) => steer(each, isRepeat ? lowestMaximum : worthDescendingTo));
    sightings.push(...(round?.sightings ?? []));
    if (!round || lostRuns >= maxLostRuns || fields.exhausted) break;
  }
  // Each combination of mistakes is tried until its first failure, so that is many times quicker with the misses first.
  yield* sightings.sort((a, b) => Number(misses.has(b)) - Number(misses.has(a)));
}
