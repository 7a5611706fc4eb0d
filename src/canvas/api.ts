// The parts of Canvas's API that are used. Ids are kept as text, since some are too long for a number.
import * as z from "zod";
import type { CanvasClient } from "./client.js";

const id = z.union([z.string().regex(/^-?[\d~]+$/), z.number().transform(String)]);
const text = z.string().nullish();
const time = z.iso.datetime({ offset: true }).nullish();
const [flag, number] = [z.boolean().nullish(), z.number().nullish()];

const assignmentSchema = z.object({
  name: z.string(),
  due_at: time,
  points_possible: number,
  grading_type: text,
  post_manually: flag,
  anonymize_students: flag,
  moderated_grading: flag,
  grades_published: flag,
  grade_group_students_individually: flag,
});

const attemptSchema = z.object({
  attempt: z.int().nullish(),
  submitted_at: time,
  body: text,
  url: text,
  attachments: z.array(z.object({ id, display_name: text, filename: text, url: text, size: number })).nullish(),
});

const submissionSchema = attemptSchema.extend({
  user_id: id,
  user: z.object({ name: text, sortable_name: text, sis_user_id: text, login_id: text }).nullish(),
  group: z.object({ id: id.nullish(), name: text }).nullish(),
  cached_due_date: time,
  excused: flag,
  late: flag,
  seconds_late: number,
  late_policy_status: text,
  score: number,
  entered_score: number,
  points_deducted: number,
  grader_id: id.nullish(),
  posted_at: time,
  submission_history: z.array(attemptSchema).nullish(),
  submission_comments: z.array(z.object({ author_id: id.nullish(), comment: text })).nullish(),
});

export type CanvasAssignment = z.infer<typeof assignmentSchema>;
export type CanvasAttempt = z.infer<typeof attemptSchema>;
export type CanvasSubmission = z.infer<typeof submissionSchema>;

export interface Update {
  submission: { posted_grade?: string; late_policy_status?: string; seconds_late_override?: number };
  comment?: { text_comment: string; attempt?: number };
}

const including = (parts: string[]): string => parts.map((part) => `include[]=${part}`).join("&");

export const nameOf = ({ user }: CanvasSubmission): string => user?.sortable_name ?? user?.name ?? "";

/** Before any penalty of Canvas's own. */
export const gradeIn = ({ entered_score, score }: CanvasSubmission): number | null => entered_score ?? score ?? null;

/** With the due date of the class, and not one that is adjusted for whoever asks. */
export function assignmentAt(client: CanvasClient): Promise<CanvasAssignment> {
  return client.get("?override_assignment_dates=false", assignmentSchema);
}

/** Without the student whom Canvas makes up for previews. */
export async function submissionsAt(
  client: CanvasClient,
  more: string[],
  onPage: (count: number) => void,
): Promise<CanvasSubmission[]> {
  const query = including(["user", "group", "submission_comments", ...more]);
  const all = await client.list(`/submissions?per_page=100&${query}`, submissionSchema, onPage);
  return all.filter((each) => !/^(Student, Test|Test Student)$/.test(nameOf(each)));
}

export function submissionAt(client: CanvasClient, user: string): Promise<CanvasSubmission> {
  return client.get(`/submissions/${user}?${including(["submission_comments"])}`, submissionSchema);
}

/** One student at a time. Canvas's bulk update can set no late status, and does not say whom it saved when it fails. */
export function update(client: CanvasClient, user: string, change: Update): Promise<CanvasSubmission> {
  // Under a letter scheme, a number would otherwise be looked up as a letter.
  return client.put(`/submissions/${user}`, { ...change, prefer_points_over_scheme: true }, submissionSchema);
}
