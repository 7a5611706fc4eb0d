import { readFileSync } from "node:fs";
import * as z from "zod";
import { textOfFile } from "../../files/text.js";
import { messageOf, UsageError } from "../../model/errors.js";
import type { Student } from "../../model/submission.js";
import { dueDateOf } from "./due-date.js";
import { ownerFrom } from "./gradescope-owner.js";

const text = z.union([z.string(), z.number().transform(String)]).nullish();
const time = z.iso.datetime({ offset: true }).nullish();
const assignment = z.object({ due_date: time }).nullish();
const metadataSchema = z.object({
  created_at: time,
  assignment,
  users: z.array(z.object({ sid: text, name: text, email: text, assignment })).nullish(),
});

function readMetadata(file: string): z.infer<typeof metadataSchema> {
  try {
    return metadataSchema.parse(JSON.parse(textOfFile(readFileSync(file))));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UsageError(`${file} cannot be read as Gradescope's submission metadata: ${cause}`);
  }
}

/** Reads the submission_metadata.json that an autograder is given. */
export function submitterIn(file: string): { id: string; student: Student } {
  const { created_at, assignment, users } = readMetadata(file);
  const { id, student } = ownerFrom(users ?? [], "submission");
  const forClass = assignment?.due_date ?? undefined;
  const own = (users ?? []).flatMap((user) => user.assignment?.due_date ?? forClass ?? []);
  return {
    id,
    student: {
      ...student,
      submittedAt: created_at ?? undefined,
      ...dueDateOf(own, forClass),
    },
  };
}
