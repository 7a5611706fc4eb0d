import { isRemark } from "../../model/checks.js";
import { hashOf } from "../../model/hash.js";
import type { Explainer } from "../explainer.js";
import { factsOf, Judgement } from "../judgement.js";
import { faultsOfForm, namedFaults } from "./named.js";
import { unnamedFaults } from "./unnamed.js";

/** Gives programs that fail for the same cause the same signature. One that fails nothing gets none. */
export const signFailures: Explainer = async ({ evidence, oracle }, soFar) => {
  const judgement = new Judgement(factsOf(evidence, oracle, soFar.sourceFaults), soFar.hypothesis, soFar.formFaults);
  const failing = [...judgement.facts.checks.values()].filter(
    (check) => !isRemark(check) && soFar.checks.some(({ id, verdict }) => id === check.id && verdict !== "passed"),
  );
  if (failing.length === 0) return {};
  const unnamed = await unnamedFaults(judgement, soFar);
  // Beside a wrong answer, a prompt of its own does not set a program apart.
  const causes = [...(await namedFaults(judgement)), ...(unnamed.length > 0 ? unnamed : faultsOfForm(soFar))];
  return { signature: hashOf(causes.length > 0 ? causes : failing.map(({ id }) => id)) };
};
