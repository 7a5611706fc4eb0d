import type { Redis } from "ioredis";
import { GraderFault, messageOf, UsageError } from "../../model/errors.js";
import type { RawFile } from "../../model/submission.js";

export const queueName = "gridgrade";

/** One submission for a worker. The assignment is stored once in Redis, under the key that each job carries. */
export interface JobData {
  build: string;
  assignmentKey: string;
  seed: number;
  cold: boolean;
  /** As they were handed in. The worker parses them again, which is less to send than the working copy. */
  files: (Omit<RawFile, "bytes"> & { base64: string })[];
}

export function encodeFiles(files: Record<string, string | Uint8Array>): string {
  return JSON.stringify(
    Object.entries(files).map(([path, content]) => [path, Buffer.from(content).toString("base64")]),
  );
}

export function decodeFiles(text: string): Record<string, Buffer> {
  const entries: [string, string][] = JSON.parse(text);
  if (entries.some(([path]) => /(^|[/\\])\.\.([/\\]|$)/.test(path)))
    throw new Error("the assignment names a file outside its folder");
  return Object.fromEntries(entries.map(([path, base64]) => [path, Buffer.from(base64, "base64")]));
}

/** The address without its password, for messages. */
export function placeOf(url: string): string {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new UsageError("--queue should be an address such as redis://host:6379.");
  return new URL(url).host;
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
    throw new GraderFault(`Redis at ${place} cannot be reached: ${messageOf(error) || "the connection was refused"}.`);
  } finally {
    clearTimeout(timer);
  }
  return { bullmq, redis };
}
