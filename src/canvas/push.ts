import { type CanvasSubmission, submissionAt, update } from "./api.js";
import { type CanvasClient, CanvasFailure } from "./client.js";
import type { Planner, Step } from "./plan.js";

export interface Pushed {
  /** What was done in the end, which may be less than was planned. */
  steps: Step[];
  failures: { submission: CanvasSubmission; why: string }[];
}

/** After so many in a row it is Canvas that is in trouble, and not one student's record. */
const mostFailuresInARow = 5;

/** Each student is read again just before the write, since a class takes minutes and people go on grading. */
async function pushOne(client: CanvasClient, planner: Planner, listed: CanvasSubmission): Promise<Step> {
  const current = async (each: CanvasSubmission): Promise<CanvasSubmission> => ({
    ...(await submissionAt(client, each.user_id)),
    user: each.user,
  });
  const mates = await Promise.all(planner.matesOf(listed).map(current));
  const step = planner.stepFor(await current(listed), mates, listed);
  if (step.kind !== "write") return step;
  const { points_deducted } = await update(client, listed.user_id, step.change);
  if (points_deducted && step.change.submission.late_policy_status === "none")
    throw new CanvasFailure(`Canvas has still taken ${points_deducted} for lateness. Set the status to None there.`);
  return step;
}

export async function push(
  client: CanvasClient,
  planner: Planner,
  planned: Step[],
  onDone: (done: number, total: number) => void,
): Promise<Pushed> {
  const writes = planned.filter(({ kind }) => kind === "write");
  const pushed: Pushed = { steps: planned.filter(({ kind }) => kind !== "write"), failures: [] };
  let inARow = 0;
  for (const [at, { submission }] of writes.entries()) {
    onDone(at, writes.length);
    try {
      if (inARow >= mostFailuresInARow) throw new CanvasFailure("It was not tried, after so many failures.");
      pushed.steps.push(await pushOne(client, planner, submission));
      inARow = 0;
    } catch (error) {
      if (!(error instanceof CanvasFailure)) throw error;
      pushed.failures.push({ submission, why: error.message });
      inARow++;
    }
  }
  if (writes.length > 0) onDone(writes.length, writes.length);
  return pushed;
}
