import type { Program, Sighting } from "gridgrade";
import { FreshFields } from "./fresh-fields.js";
import { mostAmong } from "./reader.js";
import { type Dialect, gatherable, type Round } from "./round.js";
import { daisiesAt, type Spot, spots } from "./solution.js";

/** Enough for a program that refuses an edge, whose fields can be gathered only a few spots deep. */
const maxRuns = 160;
/** Below this many daisies, a fresh field is the quicker way to make a spot the maximum. */
const worthDescendingTo = 100;
/** A maximum must stay clear of the indexes, or an answer could not be read. */
const lowestMaximum = 11;
const tiesToTry = 5;
/** A run may be lost to a fault elsewhere, such as in a message, and the next may get further. */
const maxLostRuns = 20;

/** Asks M and gathers the maximum, over fresh runs, until every spot that can be has been the only maximum. */
export async function* steerMaximum(program: Program, dialect: Dialect): AsyncIterable<Sighting> {
  const allowed = gatherable(dialect);
  const uncovered = new Set(spots);
  const fields = new FreshFields(program, dialect.dialog);

  let ties = 0;
  let lostRuns = 0;

  const steer = async (round: Round, floor: number): Promise<void> => {
    const at = (spot: Spot): number => daisiesAt(round.field, spot);
    const blocker = Math.max(0, ...spots.filter((spot) => !allowed.includes(spot)).map(at));
    for (let turn = 0; !round.lost; turn++) {
      const tied = mostAmong(round.field, spots);
      const [most] = tied.toSorted((a, b) => Number(uncovered.has(a)) - Number(uncovered.has(b)));
      if (!most) return;
      const isNews = tied.length === 1 ? uncovered.delete(most) : ties++ < tiesToTry;
      // The first two turns always ask, since a search that is never repeated shows only after a gathering.
      if (isNews || turn < 2) await round.askMost(turn % 2 === 0 ? "m" : "M");
      const isWorthIt = turn === 0 || [...uncovered].some((spot) => at(spot) >= Math.max(floor, blocker));
      if (round.lost || !isWorthIt || !allowed.includes(most)) return;
      await round.gather(most);
    }
  };

  for (let run = 0; run < maxRuns && uncovered.size > 0; run++) {
    const round = await fields.play((each, isRepeat) => steer(each, isRepeat ? lowestMaximum : worthDescendingTo));
    yield* round?.sightings ?? [];
    if (round?.lost) lostRuns += 1;
    if (!round || lostRuns >= maxLostRuns || fields.exhausted) break;
  }
}
