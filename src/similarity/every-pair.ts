import type { SimilarPair } from "../model/similarity.js";
import { cohortsOf, type StarterFile, type Work } from "./cohorts.js";
import { scorerOf, scoreSteps } from "./scores.js";

export type ScoredPair = Omit<SimilarPair, "matches">;

/** Packs each pair into one number that sorts by falling score, since millions of objects would fill the memory. */
function* inOrder(ids: string[], scores: Uint16Array): Iterable<ScoredPair> {
  const size = ids.length;
  const keys = new Float64Array((size * (size - 1)) / 2);
  let count = 0;
  for (let a = 0; a < size; a++) {
    for (let cell = a * size + a + 1; cell < (a + 1) * size; cell++)
      keys[count++] = (scoreSteps - (scores[cell] ?? 0)) * scores.length + cell;
  }
  for (const key of keys.sort()) {
    const cell = key % scores.length;
    yield { a: ids[Math.floor(cell / size)] ?? "", b: ids[cell % size] ?? "", score: (scores[cell] ?? 0) / scoreSteps };
  }
}

/** Every pair of a class, the most alike first. Those that cannot be compared score 0. */
export async function everyPair(works: Work[], starter: StarterFile[] = []): Promise<Iterable<ScoredPair>> {
  const ids = works.map(({ id }) => id);
  const placeOf = new Map(ids.map((id, place) => [id, place]));
  const scores = new Uint16Array(ids.length ** 2);
  for (const cohort of await cohortsOf(works, starter)) {
    const scoresOf = scorerOf(cohort);
    const places = cohort.members.map(({ id }) => placeOf.get(id) ?? 0);
    for (const [member, row] of places.entries()) {
      scoresOf(member).forEach((score, other) => {
        scores[row * ids.length + (places[other] ?? 0)] = score;
      });
    }
  }
  return inOrder(ids, scores);
}
