import pMap, { pMapSkip } from "p-map";

/**
 * Maps with at most `concurrency` at work. After an error no more are started, and it is thrown only once those at
 * work have finished, so that nothing is cleared away under a running program.
 */
export async function inParallel<T, R>(
  items: Iterable<T>,
  concurrency: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const errors: unknown[] = [];
  const skip = (error: unknown): typeof pMapSkip => {
    errors.push(error);
    return pMapSkip;
  };
  const results = await pMap(items, (item) => (errors.length > 0 ? pMapSkip : work(item).catch(skip)), { concurrency });
  if (errors.length > 0) throw errors[0];
  return results as R[];
}
