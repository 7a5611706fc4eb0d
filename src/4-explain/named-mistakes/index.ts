import type { Finding } from "../../model/evaluation.js";
import { exampleOf } from "../example.js";
import type { Explainer } from "../explainer.js";
import { without } from "../hypothesis.js";
import { factsOf } from "../judgement.js";
import { diagnose } from "./diagnose.js";

/** Finds which of the assignment's own mistakes the program has, and shows each on the smallest case that has it. */
export const nameMistakes: Explainer = async ({ evidence, oracle, smallest }, { sourceFaults }) => {
  const judgement = await diagnose(factsOf(evidence, oracle, sourceFaults));
  const { hypothesis } = judgement;
  const findings: Finding[] = [];
  for (const form of hypothesis) {
    const sample = await smallest.showing(judgement, form);
    const example = sample && (await exampleOf(sample, oracle, without(hypothesis, form)));
    findings.push({ id: form.mistake.id, ...(example && { example }) });
  }
  return { hypothesis, findings };
};
