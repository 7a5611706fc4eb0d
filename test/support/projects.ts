import { parse } from "../../src/2-parse/project.js";

/** Parses a submission, from `{ path: text or bytes }`. */
export function projectOf(files, expected = {}) {
  return parse(
    Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })),
    expected,
  );
}
