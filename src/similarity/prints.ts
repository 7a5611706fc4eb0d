import { RollingHash } from "@dodona/dolos-core";
import type { Tokens } from "./tokens.js";

/** The fingerprints of one file. Each list has one for each token: of the stretch that ends there, or else `noPrint`. */
export interface Prints {
  path: string;
  /** Of two tokens, with what their strings and numbers say. They outlast moving statements about. */
  couples: Uint32Array;
  /** Of a few tokens, by their shape and by which of their names are the same. They outlast rewording. */
  shortRuns: Uint32Array;
  /** The same for `longRun` tokens, which independent programs seldom share. */
  longRuns: Uint32Array;
  lines: Uint32Array;
}

const shortRun = 5;
export const longRun = 12;
export const noPrint = 0;

/** The lowest bit of a fingerprint says which kind it is. */
export const isCouple = (print: number): boolean => (print & 1) === 1;

/** Which of the names in a run are the same, as a number that is spread over 32 bits. */
function namePattern(gaps: Uint8Array, end: number, length: number): number {
  let pattern = 0;
  for (let place = 1; place < length; place++) {
    const gap = gaps[end - length + 1 + place] ?? 0;
    pattern = Math.imul(pattern + (gap <= place ? gap : 0), 0x9e3779b1);
  }
  return pattern;
}

function runsOf({ shapes, gaps, offsets }: Tokens, length: number): Uint32Array {
  const rolling = new RollingHash(length);
  return shapes.map((shape, at) => {
    const hash = rolling.nextHash(shape);
    return (offsets[at] ?? 0) >= length - 1 ? (hash ^ namePattern(gaps, at, length)) << 1 : noPrint;
  });
}

function couplesOf({ wording, offsets }: Tokens): Uint32Array {
  const rolling = new RollingHash(2);
  return wording.map((word, at) => {
    const hash = rolling.nextHash(word);
    return offsets[at] ? (hash << 1) | 1 : noPrint;
  });
}

/**
 * No stretch crosses the edge of a function, so the order of functions changes no fingerprint. All are kept: Dolos's
 * winnowing would leave a short program only a handful.
 */
export function printsOf(path: string, tokens: Tokens): Prints {
  const [shortRuns, longRuns] = [runsOf(tokens, shortRun), runsOf(tokens, longRun)];
  return { path, couples: couplesOf(tokens), shortRuns, longRuns, lines: tokens.lines };
}
