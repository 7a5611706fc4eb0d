import { linesOf } from "../../model/transcript.js";
import { quickLines, type Way } from "../runnable.js";

/** How many pieces of a fixed input the launcher hands over one at a time, before it hands over the rest at once. */
const pacedPieces: Record<Exclude<Way, "quick">, number> = { piped: 0, watched: 0, typed: 100_000, words: 100_000 };

/** The pieces in which a launcher hands a fixed input over. */
export function* piecesOf(input: string, way: Way): Iterator<string> {
  if (way !== "words") yield* linesOf(input);
  else for (const [piece] of input.matchAll(/[^ \n]*[ \n]|[^ \n]+/g)) yield piece.replace("\n", "");
}

/** A program that seems to bypass its launcher is still paced when typed, since that is only our guess. */
export function piecesToPace(way: Way, isFixed: boolean, launcherSeesReads: boolean): number {
  if (isFixed && way !== "quick") return pacedPieces[way];
  return launcherSeesReads ? quickLines : 0;
}
