import type { Redis } from "ioredis";
import { GraderFault, messageOf, UsageError } from "../../model/errors.js";

/** The address without its password, for messages. */
export function placeOf(url: string): string {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new UsageError("--queue should be an address such as redis://host:6379.");
  const { host, pathname } = new URL(url);
  return `${host}/${pathname.slice(1) || 0}`;
}

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
}

/** Connects once, and says so at once if that fails. Later losses are retried; callers decide for how long. */
export async function connect(url: string): Promise<Connection> {
  const place = placeOf(url);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(() => {
    throw new UsageError(
      "A queue needs the optional packages bullmq and ioredis; install gridgrade without --omit=optional.",
    );
  });
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, connectTimeout: 5000 });
  let timer: NodeJS.Timeout | undefined;
  const failed = new Promise<never>((_, reject) => {
    redis.on("error", reject);
    timer = setTimeout(() => reject(new Error("no answer")), 10_000);
  });
  try {
    await Promise.race([failed, redis.connect().then(() => redis.ping())]);
  } catch (error) {
    redis.disconnect();
    throw new GraderFault(
      `Redis at ${place} cannot be reached: ${messageOf(error) || "the connection was refused"}. Start it, or correct --queue.`,
    );
  } finally {
    clearTimeout(timer);
  }
  return { bullmq, redis };
}
