// A journal holds what one marker decided in the review app, one entry to a line. No line is ever changed.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";
import { followUpStates } from "../model/follow-up.js";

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
    afterLateness: z.boolean().optional(),
    excludes: z.array(id).optional(),
    comment: text,
  }),
  z.object({ kind: z.literal("mend"), students, group: id.optional(), mend: z.enum(["accept", "refuse"]) }),
  z.object({ kind: z.literal("attempt"), students, attempt: z.int().positive() }),
  z.object({ kind: z.literal("settle"), student: id, keeps: z.array(id).min(1), over: z.array(id).min(1) }),
  z.object({
    kind: z.literal("follow-up"),
    about: z.enum(["regrade", "similarity"]),
    who: z.array(id).min(1).max(2),
    note: text,
    state: z.enum(followUpStates).optional(),
    scoreThen: z.number().optional(),
  }),
  z.object({ kind: z.literal("answer"), of: id, state: z.enum(followUpStates), answer: text }),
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
    over: z.array(id).optional(),
    comment: text,
  }),
  z.object({ kind: z.literal("undo"), of: id }),
]);

const entrySchema = z
  .object({ format: z.literal(1, "this needs a newer gridgrade"), id, at: z.string(), marker: id.optional() })
  .and(actionSchema);

export type Action = z.infer<typeof actionSchema>;
export type Entry = z.infer<typeof entrySchema>;

export interface Journal {
  entries: Entry[];
  warnings: string[];
}

export function entryOf(action: Action, marker?: string): Entry {
  return { format: 1, id: randomUUID().slice(-12), at: new Date().toISOString(), ...(marker && { marker }), ...action };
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
    throw new UsageError(
      `${place}: ${z.core.toDotPath(issue?.path ?? [])}: ${issue?.message}. Restore that line, or delete it.`,
    );
  }
  const unknown = unknownKeyIn(data, entry);
  if (unknown)
    throw new UsageError(
      `${place}: an entry of the kind ${entry.kind} has no key ${unknown.join(".")}; check its spelling.`,
    );
  return entry;
}

export interface JournalFile {
  path: string;
  bytes: Buffer;
  /** Whose it is, for the entries that do not say. */
  marker?: string;
}

/** Clocks may be wrong, so each file keeps its own order, and time only says how the files are interleaved. */
function inOrder(files: Entry[][]): Entry[] {
  const timed = files.flatMap((entries) => {
    let latest = "";
    return entries.map((entry) => {
      if (entry.at > latest) latest = entry.at;
      return { entry, time: latest };
    });
  });
  return timed.sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time))).map(({ entry }) => entry);
}

/**
 * A line that is not whole was cut off as it was written, so it was never shown as saved. One that is there twice, as
 * when two copies of a file are joined, counts where it first stands.
 */
export function parseJournals(files: JournalFile[]): Journal {
  const warnings: string[] = [];
  const byId = new Map<string, { entry: Entry; path: string; line: number }>();
  const entriesIn = ({ path, bytes, marker }: JournalFile): Entry[] =>
    textOfFile(bytes)
      .split("\n")
      .flatMap((text, index) => {
        if (text.trim() === "") return [];
        const place = `${path}:${index + 1}`;
        let data: unknown;
        try {
          data = JSON.parse(text.trim());
        } catch {
          warnings.push(`${place}: this line is not whole, so it was not used. Mend it or delete it.`);
          return [];
        }
        const entry = entryIn(data, place);
        const first = byId.get(entry.id);
        if (first && !isDeepStrictEqual(first.entry, entry))
          throw new UsageError(
            `${place}: line ${first.line}${first.path === path ? "" : ` of ${first.path}`} has the id ${entry.id} too, and says something else. Delete one of them.`,
          );
        if (first) return [];
        byId.set(entry.id, { entry, path, line: index + 1 });
        return marker ? { marker, ...entry } : entry;
      });
  return { entries: inOrder(files.map(entriesIn)), warnings };
}
