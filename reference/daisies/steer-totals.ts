import type { Program, Sighting } from "gridgrade";
import { FreshFields } from "./fresh-fields.js";
import { totalOf } from "./reader.js";
import { type Dialect, gatherable, playRound, type Round } from "./round.js";
import { daisiesAt, messages, type Spot, yieldOf } from "./solution.js";

/** A total of 1 needs a spot that holds 2. That is on 18% of fields, so this many miss it once in ten million gradings. */
const maxIdleRuns = 80;
/** A program that plants one field a second misses it once in three thousand, and takes five seconds on average. */
const maxWaits = 40;
/** A run may be lost at a total that is not judged, and the next may get past it. */
const maxLostRuns = 25;
/** Totals that are closer are reached in different runs, so that a message which lags behind shows alike on all fields. */
const leastStep = 50;

const thresholds = messages.map(({ from }) => from).filter((from) => from > 1);

/**
 * Messages are judged at these totals alone, since those on the way to them are the field's luck. They are both sides of
 * every threshold; one further out, which tells a threshold that is off by one from one that is simply wrong; and a
 * spread whose step is a prime, so that it takes in every last digit.
 */
const judgedTotals = [
  ...[0, 1, 4, 20, 4321],
  ...thresholds.flatMap((from) => [from - 2, from - 1, from, from + 1]),
  ...Array.from({ length: 29 }, (_, index) => 60 + 97 * index),
].sort((a, b) => a - b);

/** The fewest spots whose yields add up to exactly `amount`. The largest is last, to land from as far away as can be. */
function planFor(round: Round, choices: Spot[], amount: number): Spot[] | undefined {
  const gainAt = (spot: Spot): number => yieldOf(daisiesAt(round.field, spot));
  const plans: (Spot[] | undefined)[] = [[]];
  for (const spot of choices) {
    const gain = gainAt(spot);
    for (let sum = amount; sum >= gain && gain > 0; sum--) {
      const shorter = plans[sum - gain];
      if (shorter && shorter.length + 1 < (plans[sum]?.length ?? Infinity)) plans[sum] = [...shorter, spot];
    }
  }
  return plans[amount]?.toSorted((a, b) => gainAt(a) - gainAt(b));
}

/** Lands on each of the judged totals once, over as many runs as that takes. */
export async function* steerTotals(program: Program, dialect: Dialect): AsyncIterable<Sighting> {
  const choices = gatherable(dialect);
  const pending = new Set(judgedTotals);
  const fields = new FreshFields(program, dialect.dialog, maxWaits);
  /** The last run that was lost on the way to a total, in a turn that was noted. */
  let lostOnTheWay: Sighting | undefined;

  const steer = async (round: Round): Promise<void> => {
    for (const total of pending) {
      const isTooClose = round.total > 0 && total < round.total + leastStep;
      const plan = isTooClose ? undefined : planFor(round, choices, total - round.total);
      if (!plan) continue;
      for (const spot of plan) if (!round.lost) await round.gather(spot);
      const hasLanded = round.total === total;
      if (hasLanded || round.lost) round.noteMessage();
      if (hasLanded) pending.delete(total);
      else if (round.lost) lostOnTheWay = round.sightings.at(-1);
      if (round.lost) return;
    }
  };

  for (let idleRuns = 0, lostRuns = 0; pending.size > 0 && idleRuns < maxIdleRuns && lostRuns < maxLostRuns; ) {
    const before = pending.size;
    // A field that has led somewhere may do so again, so only then is a new one not waited for.
    const round = await (idleRuns === 0 ? playRound(program, dialect.dialog, steer) : fields.play(steer));
    if (!round) break;
    yield* round.sightings.filter((sighting) => sighting !== lostOnTheWay);
    const isIdle = pending.size === before;
    [idleRuns, lostRuns] = isIdle ? [idleRuns + 1, lostRuns + Number(round.lost)] : [0, 0];
    if (isIdle && fields.exhausted) break;
  }

  // A total that the program cannot get to has no right message. One that only its fields do not allow is not judged.
  if (!lostOnTheWay) return;
  const { kase } = lostOnTheWay;
  for (const total of pending)
    if (total > totalOf(kase)) yield { ...lostOnTheWay, kase: { ...kase, given: `${kase.given}\n${total}\n` } };
}
