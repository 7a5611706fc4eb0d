import { randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const headers = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
};

export const newSecret = (): string => randomBytes(16).toString("hex");

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Lets in only a request that has the secret, names this machine and comes from our own page. The secret is in the
 * path, since a cookie would go to every other server on this machine too.
 * A browser is started with `ticket`, which leads to the secret once: other users can read a command's arguments.
 */
export function guard(secret: string, ticket: string): MiddlewareHandler {
  let isTicketUsed = false;
  return async (context, next) => {
    for (const [name, value] of Object.entries(headers)) context.header(name, value);
    const [host = "", origin] = [context.req.header("Host"), context.req.header("Origin")];
    // Any port will do, since a tunnel may end at another one.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || (origin !== undefined && origin !== `http://${host}`))
      return context.text("This server answers only its own page, on this machine.", 403);
    const [, first = "", rest] = context.req.path.split("/");
    if (!isTicketUsed && isSame(first, ticket)) isTicketUsed = true;
    else if (!isSame(first, secret)) return context.text("Open the address that gridgrade review printed.", 403);
    else if (rest !== undefined) return next();
    return context.redirect(`/${secret}/`);
  };
}
