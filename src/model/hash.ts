import { createHash } from "node:crypto";

/** A short hash of some values. Lengths go in too, so that no two lists give the same bytes. */
export function hashOf(parts: Iterable<string | Uint8Array>): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 24);
}
