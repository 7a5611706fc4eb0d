import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { styles } from "../../7-publish/formats/html/styles.js";
import { codeOf, UsageError } from "../../model/errors.js";
import { installed } from "../../model/installation.js";
import { Desk } from "../state/desk.js";
import { Publisher } from "../state/publisher.js";
import { guard, newSecret } from "./guard.js";
import { routesOf } from "./routes.js";

export interface ReviewServer {
  address: string;
  /** An address that leads to `address`, once. */
  ticket: string;
  /** Stops listening, and brings the folder's reports up to date. */
  close(): Promise<void>;
}

const page = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>gridgrade review</title><link rel="icon" href="data:,"><link rel="stylesheet" href="app.css">
<script type="module" src="app.js"></script><noscript>This page needs JavaScript.</noscript></html>
`;

/** Serves the results in a folder, on this machine only. Port 0 is any that is free. */
export async function serveReview(
  out: string,
  port: number,
  notify: (message: string) => void,
  marker?: string,
): Promise<ReviewServer> {
  const desk = await Desk.open(out, marker);
  const [secret, ticket] = [newSecret(), newSecret()];
  const [script, ownStyles] = ["app.js", "app.css"].map((name) =>
    readFileSync(installed("dist", "review", name), "utf8"),
  );
  const app = new Hono()
    .use(guard(secret, ticket))
    .get(`/${secret}/`, ({ html }) => html(page))
    .get(`/${secret}/app.js`, ({ body }) =>
      body(`${script}`, 200, { "Content-Type": "text/javascript; charset=utf-8" }),
    )
    .get(`/${secret}/app.css`, ({ body }) =>
      body(styles + ownStyles, 200, { "Content-Type": "text/css; charset=utf-8" }),
    )
    .route(`/${secret}/api`, routesOf(desk));

  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port });
  await once(server, "listening").catch((error: unknown) => {
    const isTaken = ["EADDRINUSE", "EACCES"].includes(codeOf(error) ?? "");
    throw isTaken ? new UsageError(`Port ${port} cannot be used. Leave out --port to take any free one.`) : error;
  });
  // A marker writes no file but their own, so that two copies of the folder never conflict.
  const publisher = marker ? undefined : new Publisher(desk, notify);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    address: `${origin}/${secret}/`,
    ticket: `${origin}/${ticket}`,
    async close() {
      server.close();
      if ("closeAllConnections" in server) server.closeAllConnections();
      await publisher?.flush();
    },
  };
}
