import type { Witness } from "../../3-observe/confirm.js";
import { observe } from "../../3-observe/observe.js";
import { RunLog } from "../../3-observe/run-log.js";
import type { Runnable } from "../../3-observe/runnable.js";
import { isRemark } from "../../model/checks.js";
import { factsOf, Judgement } from "../judgement.js";
import type { FormFaults } from "../output/form-faults.js";

/**
 * Grades an edited copy as the program itself was graded, with no limit on its steps. It is mended if all that is still
 * wrong with it has been named already. One case that used to fail is also run the plain way.
 */
export async function isMended(
  copy: Runnable,
  before: Judgement,
  failed: Witness,
  formFaults?: FormFaults,
): Promise<boolean> {
  const { plan, oracle, sourceFaults, checks } = before.facts;
  const evidence = await observe(plan, new RunLog(copy), { careful: false });
  const after = new Judgement(factsOf(evidence, oracle, sourceFaults), before.hypothesis, formFaults);
  const isExcused = async ({ observation }: Pick<Witness, "observation">): Promise<boolean> =>
    (await formFaults?.excuses(observation)) ?? false;
  for (const check of checks.values()) {
    if (!check.looks || isRemark(check) || (await after.state(check.id)) === "passed") continue;
    if (check.finding && (await before.state(check.id)) === "failed") continue;
    const misfits = await after.misfits(check);
    if (misfits.length === 0) return false;
    for (const misfit of misfits) if (!(await isExcused(misfit))) return false;
  }
  const { kase } = failed.observation;
  const observation = plan.classCases.has(kase) ? await evidence.observer.carefulCopy().observe(kase) : undefined;
  return !observation || (await oracle.fits(before.hypothesis, observation, failed.look)) || isExcused({ observation });
}
