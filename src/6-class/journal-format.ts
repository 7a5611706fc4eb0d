// decisions.jsonl holds what was decided in the review app, one entry to a line. No line is ever changed.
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
  z.object({ kind: z.literal("take-out"), student: id, group: id }),
  z.object({ kind: z.literal("comment"), students, ...place, ...wording }),
  z.object({ kind: z.literal("reuse"), of: id, students, ...place }),
  z.object({ kind: z.literal("reword"), of: id, ...wording }),
  z.object({ kind: z.literal("remove"), of: id, student: id }),
  z.object({ kind: z.literal("test"), check: id, action: z.enum(["drop", "credit", "restore"]), comment: text }),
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

/** A line that is not whole was cut off as it was written, so it was never shown as saved. */
export function parseJournal(bytes: Buffer, file: string): Journal {
  const journal: Journal = { entries: [], warnings: [] };
  for (const [index, line] of textOfFile(bytes).split("\n").entries()) {
    if (line.trim() === "") continue;
    let data: unknown;
    try {
      data = JSON.parse(line);
    } catch {
      journal.warnings.push(`${file}:${index + 1}: this line is not whole, so it was not used. Mend it or delete it.`);
      continue;
    }
    const parsed = entrySchema.safeParse(data);
    const [issue] = parsed.error?.issues ?? [];
    if (issue) throw new UsageError(`${file}:${index + 1}: ${z.core.toDotPath(issue.path)}: ${issue.message}.`);
    if (parsed.data) journal.entries.push(parsed.data);
  }
  return journal;
}
