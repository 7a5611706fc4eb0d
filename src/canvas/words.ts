// What `canvas push` prints.
import { openReview } from "../6-class/settled.js";
import { paragraphs, section, wrap } from "../7-publish/formats/text/layout.js";
import { tableText } from "../7-publish/formats/text/table.js";
import { groupBy } from "../model/group-by.js";
import type { Results } from "../model/results.js";
import { counted, listed } from "../model/words.js";
import { type CanvasAssignment, type CanvasSubmission, gradeIn, nameOf } from "./api.js";
import type { Step } from "./plan.js";
import type { Pushed } from "./push.js";

type Write = Extract<Step, { kind: "write" }>;

const labelOf = (submission: CanvasSubmission): string => `${submission.user_id} ${nameOf(submission)}`.trim();
const writesIn = (steps: Step[]): Write[] => steps.filter((step) => step.kind === "write");

function byReason(all: { submission: CanvasSubmission; why: string }[]): string[] {
  return [...groupBy(all, ({ why }) => why)].map(
    ([why, some]) =>
      `${listed(
        some.map(({ submission }) => labelOf(submission).replace(",", "")),
        30,
      )}: ${why}`,
  );
}

function visibilityWords({ post_manually }: CanvasAssignment, steps: Step[]): string {
  if (!post_manually)
    return "Students see these grades and comments at once. To hold them back, first set the assignment's Grade Posting Policy to Manually in Canvas's gradebook.";
  const posted = writesIn(steps).filter(({ submission }) => submission.posted_at).length;
  const but =
    posted > 0
      ? `, but for the ${counted(posted, "student")} whose grade is posted already, who see the change at once`
      : "";
  return `Students will not see these grades and comments until you post them in Canvas${but}.`;
}

function lateWords(writes: Write[], { allowances }: Results): string[] {
  const ours = writes.filter(({ change }) => change.submission.late_policy_status === "none").length;
  const theirs = writes.filter(
    ({ change, submission }) => submission.late && change.submission.late_policy_status !== "none",
  ).length;
  return [
    ours > 0 &&
      `Canvas has ${counted(ours, "student")} as late whose score already allows for that. Their status there becomes None, so that Canvas takes no penalty of its own.`,
    theirs > 0 &&
      `No late penalty is in the score of ${counted(theirs, "late student")}, so Canvas takes the course's own, if it has one.`,
    !allowances &&
      writes.some(({ result }) => result.late) &&
      "If the course has slip days or extensions, run gridgrade term first.",
  ].filter((words) => typeof words === "string");
}

function leftLines(steps: Step[], strangers: string[]): string[] {
  const empty = steps.flatMap(({ kind, submission }) =>
    kind === "nothing-handed-in" ? { submission, why: "nothing was handed in" } : [],
  );
  return section("Left as they are in Canvas:", [
    ...byReason([...steps.filter((step) => step.kind === "leave"), ...empty]),
    ...(strangers.length > 0 ? [`${listed(strangers, 30)}: in the results, but not among Canvas's students`] : []),
  ]);
}

export function planText(assignment: CanvasAssignment, results: Results, steps: Step[], strangers: string[]): string {
  const writes = writesIn(steps);
  const rows = writes.map(({ submission, points, change, result }) => [
    labelOf(submission),
    String(gradeIn(submission) ?? "none"),
    String(points),
    [change.comment && "feedback", result.late && "late penalty", openReview(result).length > 0 && "not reviewed"]
      .filter(Boolean)
      .join(", "),
  ]);
  const same = steps.filter(({ kind }) => kind === "same").length;
  const most = assignment.points_possible;
  return paragraphs([
    [
      ...wrap(
        `${results.title} goes to "${assignment.name}" in Canvas${most ? `, out of ${most}` : ", which gives no maximum to scale to"}.`,
      ),
      ...(rows.length > 0 ? [tableText(["Student", "Now", "New", "With"], rows)] : []),
      `${writes.length} to write, and ${same} up to date.`,
    ],
    leftLines(steps, strangers),
    lateWords(writes, results).flatMap((words) => wrap(words)),
    writes.length > 0 ? wrap(visibilityWords(assignment, steps)) : [],
  ]);
}

export function outcomeText({ steps, failures }: Pushed, planned: Step[]): string {
  const changed = steps.filter((step) => !planned.includes(step)).filter((step) => step.kind === "leave");
  return paragraphs([
    [`Wrote to ${counted(writesIn(steps).length, "student")}.`],
    section("Left, since Canvas changed meanwhile:", byReason(changed)),
    section("Failed. Run the same command again; nothing is written twice:", byReason(failures)),
  ]);
}
