// Finds the name that a misspelt one was meant to be.
import type { Problem } from "../model/transcript.js";

/** How many letters must be added, dropped, changed or swapped with the next. */
function distance(a: string, b: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number): number => (i < 0 || j < 0 ? Number.POSITIVE_INFINITY : (rows[i]?.[j] ?? 0));
  for (let i = 0; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]), swapped));
    }
  }
  return at(a.length, b.length);
}

/** Those of some names that are within so many wrong letters, the nearest first. Letter case is free. */
export function nearNames(name: string, known: Iterable<string>, most: number): string[] {
  return [...new Set(known)]
    .filter((each) => each !== name && Math.abs(each.length - name.length) <= most)
    .map((each) => ({ each, slips: distance(name.toLowerCase(), each.toLowerCase()) }))
    .filter(({ slips }) => slips <= most)
    .sort((a, b) => a.slips - b.slips)
    .map(({ each }) => each);
}

/** The nearest of some names, if it is within one wrong letter, or two in a long name. Of equals, the first counts. */
export function nearestName(name: string, known: string[]): string | undefined {
  return nearNames(name, known, name.length < 3 ? 0 : name.length < 8 ? 1 : 2)[0];
}

export function misspelling(written: string, meant: string, shown: string = meant): Problem {
  return { message: `There is nothing called ${written} here. Did you mean ${shown}?`, misspelt: { written, meant } };
}
