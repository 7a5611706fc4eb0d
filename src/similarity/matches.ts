import type { Passage, SimilarPair } from "../model/similarity.js";
import { longRun, noPrint, type Prints } from "./prints.js";

/** Tokens of one file, with both ends included. */
interface Span {
  file: Prints;
  first: number;
  last: number;
}

interface Tile {
  a: Span;
  b: Span;
}

type Place = { file: Prints; at: number };

const mostMatches = 40;
/** Bounds the work on a program that repeats itself. */
const mostPlacesTried = 16;
/** Matches that lie this many tokens apart on both sides read better as one. */
const widestGap = 16;

const sizeOf = ({ first, last }: Span): number => last - first + 1;
const longestFirst = (one: Tile, other: Tile): number => sizeOf(other.a) - sizeOf(one.a);

function placesIn(files: Prints[]): Map<number, Place[]> {
  const places = new Map<number, Place[]>();
  for (const file of files) {
    for (const [at, print] of file.longRuns.entries()) {
      const known = places.get(print) ?? [];
      if (print !== noPrint && known.length < mostPlacesTried) places.set(print, [...known, { file, at }]);
    }
  }
  return places;
}

/** The tile that begins with the run at two places. It ends with the last run that counts, and spans no long idle part. */
function tileFrom(a: Place, b: Place, counts: boolean[]): Tile {
  let length = 0;
  for (let step = 1; step <= length + longRun + widestGap; step++) {
    const print = a.file.longRuns[a.at + step];
    if (!print || print !== b.file.longRuns[b.at + step]) break;
    if (counts[a.at + step]) length = step;
  }
  const spanOf = ({ file, at }: Place): Span => ({ file, first: at - longRun + 1, last: at + length });
  return { a: spanOf(a), b: spanOf(b) };
}

/** The longest tile from each part of a file, from its start to its end. */
function tilesOf(file: Prints, places: Map<number, Place[]>, counts: boolean[]): Tile[] {
  const tiles: Tile[] = [];
  for (let at = 0; at < counts.length; at++) {
    const starts = (counts[at] && places.get(file.longRuns[at] ?? noPrint)) || [];
    const [best] = starts.map((place) => tileFrom({ file, at }, place, counts)).sort(longestFirst);
    if (!best) continue;
    tiles.push(best);
    at = best.a.last;
  }
  return tiles;
}

/** Drops each tile that a longer one has mostly covered, on either side. */
function withoutRepeats(tiles: Tile[]): Tile[] {
  const covers = (span: Span, part: Span): boolean =>
    span.file === part.file &&
    2 * (Math.min(span.last, part.last) - Math.max(span.first, part.first) + 1) > sizeOf(part);
  const kept = new Set<Tile>();
  for (const tile of tiles.toSorted(longestFirst).slice(0, 10 * mostMatches))
    if (![...kept].some(({ a, b }) => covers(a, tile.a) || covers(b, tile.b))) kept.add(tile);
  return tiles.filter((tile) => kept.has(tile));
}

function joinNeighbours(tiles: Tile[]): Tile[] {
  const follows = (span: Span, next: Span): boolean =>
    span.file === next.file && next.last > span.last && next.first - span.last <= widestGap;
  const joined: Tile[] = [];
  for (const { a, b } of tiles) {
    const before = joined.at(-1);
    if (before && follows(before.a, a) && follows(before.b, b)) [before.a.last, before.b.last] = [a.last, b.last];
    else joined.push({ a: { ...a }, b: { ...b } });
  }
  return joined;
}

function passageOf({ file, first, last }: Span): Passage {
  return { file: file.path, from: file.lines[first] ?? 1, to: file.lines[last] ?? 1 };
}

/** The longest passages that two programs share. `counts` says which runs are neither starter code nor common. */
export function matchesOf(a: Prints[], b: Prints[], counts: (print: number) => boolean): SimilarPair["matches"] {
  const places = placesIn(b);
  const found = a.flatMap((file) => tilesOf(file, places, Array.from(file.longRuns, counts)));
  const tiles = joinNeighbours(withoutRepeats(found));
  const longest = new Set(tiles.toSorted(longestFirst).slice(0, mostMatches));
  return tiles.filter((tile) => longest.has(tile)).map((tile) => ({ a: passageOf(tile.a), b: passageOf(tile.b) }));
}
