import type { Check } from "../../model/assignment.js";
import { isRemark } from "../../model/checks.js";
import type { Explanation } from "../explainer.js";
import type { Judgement } from "../judgement.js";
import { doesNotStop } from "../output/symptoms/does-not-stop.js";
import { missesEndOfInput } from "../output/symptoms/misses-end-of-input.js";
import { readsPastTheEnd } from "../output/symptoms/reads-past-the-end.js";
import { likenessOf, mishapOf, neverEnds } from "./likeness.js";

const reasonsNotToEnd: string[] = [missesEndOfInput.id, readsPastTheEnd.id, doesNotStop.id];

/** The ways in which a check fails, other than by form. */
async function failuresOf(check: Check<object>, judgement: Judgement, soFar: Explanation): Promise<string[]> {
  const { oracle, plan } = judgement.facts;
  const failures = await judgement.failures(check);
  const all = new Set(failures.flatMap(({ observation }) => mishapOf(observation) ?? []));
  // Which further cases a program gets after that depends on how long it was waited for.
  if (all.has(neverEnds)) return [neverEnds];
  for (const failure of failures.filter(({ observation }) => !mishapOf(observation))) {
    const { observation, look } = failure;
    const likeness = await likenessOf(failure, soFar, oracle);
    // Explored cases differ for each program, so they say only which answer is wrong.
    if (likeness) all.add(plan.classCases.has(observation.kase) ? likeness : `${look.group} ${look.answer}`);
  }
  return [...all].sort();
}

/** How each check fails that neither a mistake nor a fault of form accounts for. */
export async function unnamedFaults(judgement: Judgement, soFar: Explanation): Promise<string[]> {
  const { checks, evidence } = judgement.facts;
  const failed = new Set(await judgement.unnamedChecks());
  const faults: string[] = [];
  for (const { id, verdict, waitsFor } of soFar.checks) {
    const check = checks.get(id);
    if (!check || isRemark(check)) continue;
    const wasLeft = verdict === "skipped" && !waitsFor && evidence.isSlow;
    const ways = failed.has(check) ? await failuresOf(check, judgement, soFar) : wasLeft ? [neverEnds] : [];
    if (ways.length > 0) faults.push(JSON.stringify([id, ...ways]));
  }
  // These count once for the whole program, since a run that was only briefly waited for shows none of them.
  return [...faults, ...reasonsNotToEnd.filter((reason) => soFar.findings.some(({ id }) => id === reason))];
}
