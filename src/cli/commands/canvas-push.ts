import { currentResults } from "../../7-publish/current-results.js";
import { assignmentAt, submissionsAt } from "../../canvas/api.js";
import { Planner, refuseIfUnfit } from "../../canvas/plan.js";
import { push } from "../../canvas/push.js";
import { outcomeText, planText } from "../../canvas/words.js";
import { clientFor, onListed } from "../canvas.js";
import { exitStatus, say } from "../output.js";
import { progressDisplay } from "../progress.js";
import { warn } from "../warn.js";

export default async function canvasPush(
  address: string,
  path: string,
  { yes, overwrite = [] }: { yes?: boolean; overwrite?: string[] },
): Promise<number> {
  const client = clientFor(address);
  const { results, warnings } = await currentResults(path);
  const assignment = await assignmentAt(client);
  refuseIfUnfit(assignment, results, client.address);
  const all = await submissionsAt(client, [], onListed);
  const planner = new Planner(results, assignment, all, overwrite);
  const steps = all.map((each) => planner.stepFor(each, planner.matesOf(each)));
  warn(warnings);
  say(planText(assignment, results, steps, planner.strangers));
  if (!steps.some(({ kind }) => kind === "write")) return exitStatus.done;
  if (!yes) {
    say("\nNothing was written. To write this, run the same command with --yes.");
    return exitStatus.done;
  }
  const progress = progressDisplay("Sending", "Sent");
  const pushed = await push(client, planner, steps, progress.update).finally(progress.stop);
  say(`\n${outcomeText(pushed, steps)}`);
  return pushed.failures.length > 0 ? exitStatus.graderFault : exitStatus.done;
}
