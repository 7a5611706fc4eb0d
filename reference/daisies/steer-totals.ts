import type { Program, Sighting } from "gridgrade";
import { FreshFields } from "./fresh-fields.js";
import { type Dialect, gatherable, playRound, type Round } from "./round.js";
import { daisiesAt, messages, type Spot, yieldOf } from "./solution.js";

/** A spot that holds 2 is on 18% of fields, so this many miss it about once in ten million gradings. */
const maxRestarts = 80;
const thresholds = messages.map(({ from }) => from).filter((from) => from > 1);

/** The fewest spots whose yields add up to exactly `amount`. */
function planFor(round: Round, choices: Spot[], amount: number): Spot[] | undefined {
  const plans: (Spot[] | undefined)[] = [[]];
  for (const spot of choices) {
    const gain = yieldOf(daisiesAt(round.field, spot));
    for (let sum = amount; sum >= gain && gain > 0; sum--) {
      const shorter = plans[sum - gain];
      if (shorter && shorter.length + 1 < (plans[sum]?.length ?? Infinity)) plans[sum] = [...shorter, spot];
    }
  }
  return plans[amount];
}

async function landOn(round: Round, choices: Spot[], total: number): Promise<void> {
  for (const spot of planFor(round, choices, total - round.total) ?? []) {
    if (round.lost) return;
    await round.gather(spot);
    round.noteMessage();
  }
}

/**
 * Lands the total on both sides of every threshold, and one further out, which tells a threshold that is off by one
 * from one that is simply wrong. Neighbouring totals are too close to reach in one run.
 */
export async function* steerTotals(program: Program, dialect: Dialect): AsyncIterable<Sighting> {
  const choices = gatherable(dialect);

  for (const offset of [-1, 0, -2, 1]) {
    const round = await playRound(program, dialect.dialog, async (each) => {
      each.noteMessage();
      await landOn(each, choices, 100 + 40 * offset);
      for (const threshold of thresholds) await landOn(each, choices, threshold + offset);
      await landOn(each, choices, each.total + 700 + 100 * offset);
    });
    yield* round?.sightings ?? [];
    if (!round) return;
  }

  const fields = new FreshFields(program, dialect.dialog);
  for (let run = 0; run < maxRestarts && !fields.exhausted; run++) {
    const round = await fields.play(async (each) => {
      const small = choices.filter((spot) => daisiesAt(each.field, spot) > 1);
      const [smallest] = small.sort((a, b) => daisiesAt(each.field, a) - daisiesAt(each.field, b));
      if (smallest) await landOn(each, [smallest], yieldOf(daisiesAt(each.field, smallest)));
    });
    yield* round?.sightings ?? [];
    if (!round || round.lost || round.total === 1) break;
  }
}
