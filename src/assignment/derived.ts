// A pack or a worker has no solution, so it is given the derived inputs with their answers.
import { join } from "node:path";
import { fieldsOf } from "../files/fields.js";
import { readIfThere } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import type { FileSet } from "../files/write.js";
import { UsageError } from "../model/errors.js";

const derivedFile = "derived-cases.json";

/** A visible case with another input. It is only used to check hints, and never counts. */
export interface DerivedCase {
  /** The id of that case. */
  like: string;
  input: string[];
  /** The files that differ from that case's. */
  files: Record<string, string>;
  expected: string;
}

/** By hand, since a schema library would take a `check` longer to load than all the rest. */
function isDerivedCase(value: unknown): value is DerivedCase {
  const { like, input, files, expected } = fieldsOf(value);
  const texts =
    Array.isArray(input) && typeof files === "object"
      ? [like, expected, ...input, ...Object.values(fieldsOf(files))]
      : [null];
  return texts.every((text) => typeof text === "string");
}

function parsed(bytes: Buffer): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(textOfFile(bytes)));
  } catch {
    return {};
  }
}

export function readDerived(folder: string): DerivedCase[] | undefined {
  const bytes = readIfThere(join(folder, derivedFile));
  if (!bytes) return undefined;
  const { format, cases } = parsed(bytes);
  if (format === 1 && Array.isArray(cases) && cases.every(isDerivedCase)) return cases;
  throw new UsageError(
    `${join(folder, derivedFile)} is damaged or from a later release; delete it, or make the pack again.`,
  );
}

export function derivedFiles(cases: DerivedCase[] = []): FileSet {
  return cases.length > 0 ? { [derivedFile]: JSON.stringify({ format: 1, cases }) } : {};
}
