import { Evidence } from "../../3-observe/evidence.js";
import { isRemark } from "../../model/checks.js";
import type { Runnable } from "../../run/invocation.js";
import { factsOf, Judgement } from "../judgement.js";
import type { FormFaults } from "../output/form-faults.js";

/**
 * Grades an edited copy as the program itself was graded, with no limit on its steps. It is mended if all that is still
 * wrong with it has been named already.
 */
export async function isMended(copy: Runnable, before: Judgement, formFaults?: FormFaults): Promise<boolean> {
  const { plan, oracle, sourceFaults, checks } = before.facts;
  const evidence = await Evidence.collect(plan, copy);
  const after = new Judgement(factsOf(evidence, oracle, sourceFaults), before.hypothesis, formFaults);
  for (const check of checks.values()) {
    if (!check.looks || isRemark(check) || (await after.state(check.id)) === "passed") continue;
    if (check.finding && (await before.state(check.id)) === "failed") continue;
    const misfits = await after.misfits(check);
    if (misfits.length === 0) return false;
    for (const { observation } of misfits) if (!(await formFaults?.excuses(observation))) return false;
  }
  return true;
}
