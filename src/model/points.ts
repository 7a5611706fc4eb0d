/** Points are added and shared as whole hundredths, so that the parts always make up the total. */
export function toHundredths(points: number): number {
  return Math.round(points * 100);
}

export function toPoints(hundredths: number): number {
  return hundredths / 100;
}

export function sumOfPoints(values: number[]): number {
  return toPoints(values.reduce((sum, value) => sum + toHundredths(value), 0));
}

/** Splits a whole number by weight into whole numbers that add up to it. */
export function share(total: number, weights: number[]): number[] {
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  let weightSoFar = 0;
  let given = 0;
  return weights.map((weight) => {
    weightSoFar += weight;
    const part = (whole === 0 ? 0 : Math.round((total * weightSoFar) / whole)) - given;
    given += part;
    return part;
  });
}

/** Each check's hundredths, by its id. The lost ones are dealt first, so that equal losses round alike. */
export function checkShares(
  item: { points: number; allOrNothing?: boolean; checks: { id: string; weight?: number }[] },
  isLost: (id: string) => boolean = () => false,
): Map<string, number> {
  const checks = item.checks.toSorted((a, b) => Number(isLost(b.id)) - Number(isLost(a.id)));
  const isForfeit = item.allOrNothing && checks.some(({ id, weight }) => isLost(id) && weight !== 0);
  const weights = checks.map(({ id, weight = 1 }) => (isForfeit && !isLost(id) ? 0 : weight));
  const shares = share(toHundredths(item.points), weights);
  return new Map(checks.map((check, index) => [check.id, shares[index] ?? 0]));
}

/** Takes hundredths from items, none of which goes below zero. */
export class Losses {
  private readonly taken = new Map<string, number>();

  constructor(private readonly ceilings: ReadonlyMap<string, number>) {}

  /** Returns how much there was to take. */
  take(item: string, amount: number): number {
    const taken = Math.min(amount, this.left(item));
    this.taken.set(item, (this.taken.get(item) ?? 0) + taken);
    return taken;
  }

  left(item: string): number {
    return (this.ceilings.get(item) ?? 0) - (this.taken.get(item) ?? 0);
  }
}
