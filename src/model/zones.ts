// A reading is what a wall clock shows, counted in milliseconds as if that clock were on UTC.

export const minute = 60_000;
export const day: number = 24 * 60 * minute;

/** How far a zone's clocks are ahead of UTC at an instant, in milliseconds. */
export type Zone = (instant: number) => number;

const zones = new Map<string, Zone>();

/** Intl is loaded only here, when a zone is named. A date library would add to the start of every command. */
export function zoneNamed(timeZone: string): Zone {
  const known = zones.get(timeZone);
  if (known) return known;
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const zone: Zone = (instant) =>
    -Date.parse(`1970-01-01T00:00${/[+-]\d\d:\d\d/.exec(format.format(instant))?.[0] ?? "Z"}`);
  zones.set(timeZone, zone);
  return zone;
}

/** Abbreviations are refused: to Intl, EST has no summer time and BST is in Bangladesh. */
export function isZoneName(name: string): boolean {
  try {
    zoneNamed(name);
    return name === "UTC" || name.includes("/");
  } catch {
    return false;
  }
}

/** The instants that a reading may stand for, the earliest first. There are two in an hour that is repeated or skipped. */
export function instantsAt(reading: number, zone: Zone): number[] {
  const guesses = [reading - zone(reading - day), reading - zone(reading + day)].sort((a, b) => a - b);
  const shown = guesses.filter((instant) => instant + zone(instant) === reading);
  return shown.length > 0 ? shown : guesses;
}
