import { groupBy } from "../model/group-by.js";
import type { SimilarPair } from "../model/similarity.js";
import { type Cohort, cohortsOf, type StarterFile, type Work } from "./cohorts.js";
import { matchesOf } from "./matches.js";
import { scorerOf, scoreSteps } from "./scores.js";
import { evidenceOf, standoutsIn } from "./standing-out.js";

/** A pair that stands out. Its matches are found only if it is kept. */
interface Candidate extends Omit<SimilarPair, "matches"> {
  rank: number;
  findMatches(): SimilarPair["matches"];
}

/** A larger class may have one pair for each of its submissions. */
const mostPairs = 200;

function candidatesIn(cohort: Cohort): Candidate[] {
  const evidence = evidenceOf(cohort);
  const standouts = standoutsIn(evidence);
  if (standouts.length === 0) return [];
  const scoresOf = scorerOf(cohort);
  const counts = (print: number): boolean => evidence.weightOf(print) > 0;
  return [...groupBy(standouts, ({ a }) => a)].flatMap(([member, partners]) => {
    const scores = scoresOf(member);
    return partners.flatMap(({ b, rank }) => {
      const [one, other] = [cohort.members[member], cohort.members[b]];
      if (!one || !other) return [];
      const findMatches = (): SimilarPair["matches"] => matchesOf(one.files, other.files, counts);
      return { a: one.id, b: other.id, score: (scores[b] ?? 0) / scoreSteps, rank, findMatches };
    });
  });
}

/** The pairs that stand out from their class, the most alike first. `a` comes before `b` in `works`. */
export async function similarPairs(works: Work[], starter: StarterFile[] = []): Promise<SimilarPair[]> {
  const candidates = (await cohortsOf(works, starter)).flatMap(candidatesIn);
  // Everyone's closest partner comes first, so that one large ring crowds out no other pair.
  return candidates
    .sort((x, y) => x.rank - y.rank || y.score - x.score)
    .slice(0, Math.max(mostPairs, works.length))
    .sort((x, y) => y.score - x.score)
    .map(({ a, b, score, findMatches }) => ({ a, b, score, matches: findMatches() }))
    .filter(({ matches }) => matches.length > 0);
}
