// decisions.jsonl holds what was decided in the review app, one entry to a line. No line is ever changed.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";

const id = z.string().min(1);
const text = z.string().max(10_000);
const points = z.number().transform((value) => Math.round(100 * value) / 100);
/** Each with the fingerprint of the submission that the instructor was looking at. */
const students = z.array(z.object({ id, fingerprint: z.string() })).min(1);
const place = { file: id.optional(), line: z.int().positive().optional() };
const wording = { comment: text.min(1), item: id, adjust: points.optional() };

export const actionSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("decide"),
    students,
    group: id.optional(),
    item: id,
    points: points.optional(),
    adjust: points.optional(),
    stands: z.boolean().optional(),
    comment: text,
  }),
  z.object({ kind: z.literal("mend"), students, group: id.optional(), mend: z.enum(["accept", "refuse"]) }),
  z.object({ kind: z.literal("take-out"), student: id, group: id }),
  z.object({ kind: z.literal("comment"), students, ...place, ...wording }),
  z.object({ kind: z.literal("reuse"), of: id, students, ...place }),
  z.object({ kind: z.literal("reword"), of: id, ...wording }),
  z.object({ kind: z.literal("remove"), of: id, student: id }),
  z.object({
    kind: z.literal("test"),
    check: id,
    others: z.array(id).optional(),
    action: z.enum(["drop", "credit", "keep", "restore"]),
    comment: text,
  }),
  z.object({ kind: z.literal("undo"), of: id }),
]);

const entrySchema = z
  .object({ format: z.literal(1, "this needs a newer gridgrade"), id, at: z.string() })
  .and(actionSchema);

export type Action = z.infer<typeof actionSchema>;
export type Entry = z.infer<typeof entrySchema>;

export interface Journal {
  entries: Entry[];
  warnings: string[];
}

/** The path of a key that parsing left out, at any depth. */
function unknownKeyIn(given: unknown, parsed: unknown): string[] | undefined {
  if (typeof given !== "object" || given === null) return undefined;
  const known = new Map(Object.entries(parsed ?? {}));
  for (const [key, value] of Object.entries(given)) {
    const path = known.has(key) ? unknownKeyIn(value, known.get(key)) : [];
    if (path) return [key, ...path];
  }
  return undefined;
}

function entryIn(data: unknown, place: string): Entry {
  const { data: entry, error } = entrySchema.safeParse(data);
  if (!entry) {
    const [issue] = error.issues;
    throw new UsageError(`${place}: ${z.core.toDotPath(issue?.path ?? [])}: ${issue?.message}.`);
  }
  const unknown = unknownKeyIn(data, entry);
  if (unknown)
    throw new UsageError(
      `${place}: an entry of the kind ${entry.kind} has no key ${unknown.join(".")}; check its spelling.`,
    );
  return entry;
}

/**
 * A line that is not whole was cut off as it was written, so it was never shown as saved. One that is there twice, as
 * when two copies of the file are joined, counts where it first stands.
 */
export function parseJournal(bytes: Buffer, file: string): Journal {
  const warnings: string[] = [];
  const byId = new Map<string, { entry: Entry; line: number }>();
  for (const [index, text] of textOfFile(bytes).split("\n").entries()) {
    if (text.trim() === "") continue;
    const place = `${file}:${index + 1}`;
    let data: unknown;
    try {
      data = JSON.parse(text.trim());
    } catch {
      warnings.push(`${place}: this line is not whole, so it was not used. Mend it or delete it.`);
      continue;
    }
    const entry = entryIn(data, place);
    const first = byId.get(entry.id);
    if (!first) byId.set(entry.id, { entry, line: index + 1 });
    else if (!isDeepStrictEqual(first.entry, entry))
      throw new UsageError(
        `${place}: line ${first.line} has the id ${entry.id} too, and says something else. Delete one of them.`,
      );
  }
  return { entries: [...byId.values()].map(({ entry }) => entry), warnings };
}
