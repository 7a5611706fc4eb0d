// What a push would do for each student. It is worked out again for each one just before the write.
import { decisionsOf } from "../6-class/apply.js";
import { gradebookScore, openReview } from "../6-class/settled.js";
import { scaled } from "../7-publish/formats/gradebook/fill.js";
import { feedbackText } from "../7-publish/formats/text/feedback.js";
import { AuthorFinder, type Owned, resultsByStudent } from "../course/authors.js";
import { directoryOf, type Enrolled } from "../course/roster.js";
import { doubtAbout } from "../course/scores.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { type CanvasAssignment, type CanvasSubmission, gradeIn, nameOf, type Update } from "./api.js";
import { commentOf, receiptsIn, reportHashOf } from "./comments.js";

export type Step = { submission: CanvasSubmission } & (
  | { kind: "write"; result: SubmissionResult; points: number; change: Update }
  | { kind: "same"; points: number }
  | { kind: "leave"; why: string }
  | { kind: "nothing-handed-in" }
);

const isSame = (a: number | null | undefined, b: number | null): boolean =>
  typeof a === "number" && b !== null && Math.abs(a - b) < 0.005;

export function refuseIfUnfit(assignment: CanvasAssignment, { canvas }: Results, address: string): void {
  const { anonymize_students, moderated_grading, grades_published, grading_type } = assignment;
  if (canvas && new URL(canvas.address).pathname !== new URL(address).pathname)
    throw new UsageError(
      `These results are of another assignment: ${canvas.address}. Give that address, or other results.`,
    );
  if (anonymize_students || (moderated_grading && !grades_published))
    throw new UsageError(
      "This assignment is graded anonymously or is moderated, so its grades must be entered in Canvas.",
    );
  if (grading_type === "pass_fail" || grading_type === "not_graded")
    throw new UsageError("This assignment takes no points in Canvas. Set Display Grade As to Points there.");
}

function hasOtherWork(
  { submitted_at, attachments }: CanvasSubmission,
  { attempts, student }: SubmissionResult,
): boolean {
  const graded = attempts?.at(-1)?.submittedAt ?? student.submittedAt;
  if (graded) return Date.parse(submitted_at ?? "") > Date.parse(graded);
  // Canvas's zip has no times, but its names have the files' ids.
  const attachment = student.feedbackName?.split("_").at(-1);
  return Boolean(attachment && attachments?.length && !attachments.some(({ id }) => id === attachment));
}

export class Planner {
  /** Work that belongs to none of Canvas's students. */
  readonly strangers: string[];
  private readonly owned = new Map<string, Owned[]>();
  private readonly suspects = new Map<string, string>();
  private readonly students: Set<string>;
  private readonly groups: Map<string | null | undefined, CanvasSubmission[]>;

  constructor(
    private readonly results: Results,
    private readonly assignment: CanvasAssignment,
    all: CanvasSubmission[],
    private readonly overwrite: string[],
  ) {
    const people = all.map((each): Enrolled => {
      const { user_id: id, user, group } = each;
      const ids = [id, user?.sis_user_id ?? "", user?.login_id ?? ""];
      return { id, ids, name: nameOf(each), section: "", team: group?.name ?? "", rows: [] };
    });
    const authors = new AuthorFinder(directoryOf(people, true)).authorsOf(results);
    for (const [{ id }, own] of resultsByStudent(results, authors)) this.owned.set(id, own);
    for (const { id, name, maybe } of authors.strangers)
      for (const each of maybe) this.suspects.set(each.id, `the results have the name "${name}" for the id ${id}`);
    this.strangers = authors.strangers.flatMap(({ id, maybe }) => (maybe.length > 0 ? [] : id));
    this.students = new Set(people.map(({ id }) => id));
    this.groups = groupBy(assignment.grade_group_students_individually ? [] : all, ({ group }) => group?.id);
  }

  /** Those to whom Canvas gives this student's grade too. */
  matesOf({ group, user_id }: CanvasSubmission): CanvasSubmission[] {
    return (group?.id ? (this.groups.get(group.id) ?? []) : []).filter((each) => each.user_id !== user_id);
  }

  /** `listed` is how the student stood before this push, which may since have set the status of their group. */
  stepFor(submission: CanvasSubmission, mates: CanvasSubmission[], listed: CanvasSubmission = submission): Step {
    const step = this.ownStep(submission, listed);
    if (step.kind !== "write" || Object.keys(step.change.submission).length === 0) return step;
    // A grade passes over a member who is excused, and a late status takes the excuse away.
    const wouldSuffer = (mate: CanvasSubmission): boolean => {
      if (mate.excused) return step.change.submission.late_policy_status !== undefined;
      const other = this.ownStep(mate, mate);
      if (other.kind === "nothing-handed-in") return gradeIn(mate) !== null && !isSame(step.points, gradeIn(mate));
      return other.kind === "leave" || other.points !== step.points;
    };
    const mate = mates.find(wouldSuffer);
    if (!mate) return step;
    const why = `Canvas would give the same to ${nameOf(mate) || mate.user_id} of their group; in the assignment's settings there, assign grades to each student individually`;
    return { kind: "leave", submission, why };
  }

  private ownStep(submission: CanvasSubmission, listed: CanvasSubmission): Step {
    const leave = (why: string): Step => ({ kind: "leave", submission, why });
    const { user_id: id } = submission;
    const own = this.owned.get(id) ?? [];
    const result = own[0]?.result;
    if (submission.excused || result?.excused) return leave("excused");
    if (!result) {
      const why =
        this.suspects.get(id) ?? (submission.submitted_at && "their work is not in the results; pull and grade again");
      return why ? leave(why) : { kind: "nothing-handed-in", submission };
    }
    const [score, doubt] = [gradebookScore(result), doubtAbout(own)];
    if (doubt || score === null) return leave(doubt ?? `no score yet: ${openReview(result).join("; ")}`);
    if (this.results.platform === "canvas" && hasOtherWork(submission, result))
      return leave("Canvas has other work from them than was graded; pull and grade again");

    const points = scaled(score, result.maxScore, this.assignment.points_possible || result.maxScore);
    const receipts = receiptsIn(submission, this.students);
    const [last, now] = [receipts.at(-1), gradeIn(submission)];
    // A grade with no grader is the one that Canvas gives for missing work.
    const isOurs = last ? isSame(last.points, now) : now === null || submission.grader_id === null;
    if (!isOurs && !isSame(points, now) && !this.overwrite.includes(id))
      return leave(
        `the grade was ${now === null ? "cleared" : `set to ${now}`} in Canvas; --overwrite ${id} replaces it with ${points}`,
      );

    const report = feedbackText(this.results, result);
    const status = this.statusFor(submission, result);
    const setStatus = [status, this.statusFor(listed, result)].some(Boolean) || receipts.some((each) => each.setStatus);
    const receipt = { points, report: reportHashOf(report), setStatus };
    // Canvas works out its penalty afresh only when it is sent a grade.
    const grade = (status || !isSame(points, now)) && { posted_grade: String(points), ...status };
    const comment =
      last?.report === receipt.report && isSame(last.points, points)
        ? undefined
        : { text_comment: commentOf(report, receipt), attempt: submission.attempt ?? undefined };
    if (!grade && !comment) return { kind: "same", submission, points };
    return { kind: "write", submission, result, points, change: { submission: grade || {}, comment } };
  }

  /** Canvas takes the course's own penalty from what it is sent, and goes by the latest attempt. */
  private statusFor(submission: CanvasSubmission, result: SubmissionResult): Update["submission"] | undefined {
    if (!submission.late) return undefined;
    const { submittedAt, dueAt, late } = result.student;
    const { latePolicy } = this.results;
    const isCounted = latePolicy && (late !== undefined || (submittedAt && (latePolicy.due ?? dueAt)));
    if (isCounted || decisionsOf(result).some(({ afterLateness }) => afterLateness))
      return { late_policy_status: "none" };
    if (result.attempt === result.attempts?.at(-1)?.number) return undefined;
    const seconds = Math.floor((Date.parse(submittedAt ?? "") - Date.parse(submission.cached_due_date ?? "")) / 1000);
    if (seconds <= 0) return { late_policy_status: "none" };
    return seconds < (submission.seconds_late ?? 0)
      ? { late_policy_status: "late", seconds_late_override: seconds }
      : undefined;
  }
}
