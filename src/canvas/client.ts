// The only code that has the token, or that talks to Canvas.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import ky, { HTTPError, type Options } from "ky";
import * as z from "zod";
import { GraderFault, messageOf, UsageError } from "../model/errors.js";

/** One request failed. Others may still succeed. */
export class CanvasFailure extends GraderFault {}

const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** With a wait that doubles up to half a minute, these take about three minutes. */
const [throttledTries, otherTries] = [11, 2];

/** The assignment's own address, from that of any of its pages. No message repeats it, since it may hold a secret. */
function addressIn(text: string): URL {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const [, course, inPath] =
    /^(?:\/api\/v1)?\/courses\/([\d~]+)(?:\/assignments\/([\d~]+))?/.exec(url?.pathname ?? "") ?? [];
  const assignment = inPath ?? url?.searchParams.get("assignment_id")?.match(/^[\d~]+$/)?.[0];
  if (!url || !course || !assignment)
    throw new UsageError(
      "Give the assignment's address as your browser shows it, such as https://canvas.example.edu/courses/3/assignments/7.",
    );
  if (url.protocol !== "https:" && !(url.protocol === "http:" && loopback.test(url.hostname)))
    throw new UsageError("The address must start with https://, or the token would travel unencrypted.");
  return new URL(`/courses/${course}/assignments/${assignment}`, url.origin);
}

function tokenIn(given: string | undefined): string {
  const token = given?.trim() ?? "";
  if (/^[!-~]+$/.test(token)) return token;
  throw new UsageError(
    token
      ? "CANVAS_TOKEN has a space or another character that no token has. Copy it again."
      : "Put an access token in the environment variable CANVAS_TOKEN. Canvas makes one under Account, Settings, New Access Token.",
  );
}

async function isThrottled(error: unknown): Promise<boolean> {
  const response = error instanceof HTTPError ? error.response : undefined;
  return (
    response?.status === 429 || (response?.status === 403 && /rate limit exceeded/i.test(await response.clone().text()))
  );
}

export class CanvasClient {
  readonly address: string;
  private readonly origin: string;
  private readonly api: string;
  readonly #token: string;

  constructor(
    address: string,
    token: string | undefined,
    private readonly onThrottle: () => void,
  ) {
    const { href, origin, pathname } = addressIn(address);
    [this.address, this.origin, this.api] = [href, origin, `${origin}/api/v1${pathname}`];
    this.#token = tokenIn(token);
  }

  /** `path` goes on from the assignment's. */
  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.bodyOf(await this.send(this.api + path), schema);
  }

  async put<T>(path: string, json: object, schema: z.ZodType<T>): Promise<T> {
    return this.bodyOf(await this.send(this.api + path, { method: "put", json }), schema);
  }

  async list<T>(path: string, schema: z.ZodType<T>, onPage: (count: number) => void): Promise<T[]> {
    const [all, seen] = [[] as T[], new Set<string>()];
    for (let url: string | undefined = this.api + path; url; ) {
      if (seen.has(url)) throw new CanvasFailure("Canvas's pages go round in a circle.");
      seen.add(url);
      const response = await this.send(url);
      all.push(...(await this.bodyOf(response, z.array(schema))));
      onPage(all.length);
      const next = /<([^>]+)>\s*;\s*rel="?next\b/.exec(response.headers.get("link") ?? "")?.[1];
      url = next && new URL(next, url).href;
      if (url && new URL(url).origin !== this.origin)
        throw new CanvasFailure(`Canvas gave its next page at ${new URL(url).origin}, where the token may not go.`);
    }
    return all;
  }

  /** Fetch leaves the token behind when it follows a file to another host. */
  async download(url: string, file: string): Promise<void> {
    const { body } = await this.send(url, { redirect: "follow" }, true);
    await pipeline(body ?? [], createWriteStream(file));
  }

  private async send(url: string, options: Options = {}, isFile = false): Promise<Response> {
    const authorization = new URL(url).origin === this.origin ? `Bearer ${this.#token}` : undefined;
    const shouldRetry = async ({
      error,
      retryCount,
    }: {
      error: Error;
      retryCount: number;
    }): Promise<boolean | undefined> => {
      if (await isThrottled(error)) {
        this.onThrottle();
        // Left to itself, ky waits for as long as a 429 asks.
        return error instanceof HTTPError && error.response.status === 429 ? undefined : true;
      }
      // Any other write that failed may have been carried out, and sending it again would double its comment.
      return options.method === undefined && retryCount <= otherTries ? undefined : false;
    };
    try {
      return await ky(url, {
        redirect: "manual",
        ...options,
        headers: { authorization, accept: isFile ? "*/*" : "application/json+canvas-string-ids" },
        timeout: 120_000,
        retry: { limit: throttledTries, backoffLimit: 30_000, maxRetryAfter: 300_000, shouldRetry },
      });
    } catch (error) {
      throw await this.failureOf(error, isFile);
    }
  }

  private async failureOf(error: unknown, isFile: boolean): Promise<Error> {
    if (!(error instanceof HTTPError)) {
      const cause = messageOf((error instanceof Error && error.cause) || error);
      return new CanvasFailure(`Canvas did not answer (${cause.replaceAll(this.#token, "…").replace(/\?\S*/, "")}).`);
    }
    const { status, headers } = error.response;
    if (await isThrottled(error))
      return new GraderFault("Canvas is still limiting requests. Run the same command later.");
    if (status === 401 && headers.has("www-authenticate") && !isFile)
      return new UsageError("Canvas does not accept the token in CANVAS_TOKEN. It may have expired; make a new one.");
    const meanings: Partial<Record<number, string>> = {
      3: "It has moved; give the address that your browser ends up at",
      401: "The token is wrong, or its owner may not do this",
      403: "The token's owner may not do this",
      404: "It has no such thing, or the token's owner may not see it",
    };
    const meaning = meanings[status < 400 ? 3 : status];
    const words = `Canvas answered with status ${status}.${meaning ? ` ${meaning}.` : ""}`;
    return meaning && !isFile && !error.request.url.includes("/submissions/")
      ? new UsageError(words)
      : new CanvasFailure(words);
  }

  private async bodyOf<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    const { data, error } = schema.safeParse(await response.json().catch(() => undefined));
    if (!error) return data;
    const at = z.core.toDotPath(error.issues[0]?.path ?? []);
    throw new CanvasFailure(`The answer from ${this.origin} is not as Canvas gives it${at && `, at ${at}`}.`);
  }
}
