// The similar pairs of a graded class.
import { readGiven } from "../2-parse/given.js";
import type { Cache } from "../7-publish/cache.js";
import { hashOf } from "../model/hash.js";
import { buildId } from "../model/installation.js";
import type { SubmissionResult } from "../model/results.js";
import type { SimilarPair } from "../model/similarity.js";
import type { RawFile } from "../model/submission.js";
import type { StarterFile } from "../similarity/cohorts.js";

export interface Comparison {
  provided?: RawFile[];
  starter: StarterFile[];
  cache?: Cache;
  /** Whether stored pairs may be used. New ones are stored either way. */
  reuse: boolean;
}

function* inputsOf(submissions: SubmissionResult[], { provided = [], starter }: Comparison): Iterable<string | Buffer> {
  yield* ["similar", buildId()];
  for (const { path, bytes } of provided) yield* [path, bytes];
  for (const { language, text } of starter) yield* [language, text];
  for (const { id, language, sources } of submissions) yield JSON.stringify([id, language, sources]);
}

/** Compares the sources that the results hold, unless the same ones were compared before. */
export async function similarAmong(submissions: SubmissionResult[], comparison: Comparison): Promise<SimilarPair[]> {
  const { provided, starter, cache, reuse } = comparison;
  const key = hashOf(inputsOf(submissions, comparison));
  const stored = reuse ? cache?.getPairs(key) : undefined;
  if (stored) return stored;
  const { similarPairs } = await import("../similarity/similar-pairs.js");
  const pairs = await similarPairs(submissions, [...(await readGiven(provided)).sources, ...starter]);
  cache?.putPairs(key, pairs);
  return pairs;
}
