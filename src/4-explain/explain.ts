import type { Explainer, Explanation, Material } from "./explainer.js";
import { judgeChecks } from "./failed-checks.js";
import { nameMistakes } from "./named-mistakes/index.js";
import { noteOtherLanguage } from "./other-language.js";
import { applySourceRules } from "./source-rules/index.js";
import { nameSymptoms } from "./symptoms.js";

/** In order: each sees what those before it have found. */
const explainers: Explainer[] = [applySourceRules, nameMistakes, nameSymptoms, judgeChecks, noteOtherLanguage];

export async function explain(material: Material): Promise<Explanation> {
  let all: Explanation = { sourceFaults: new Map(), hypothesis: [], findings: [], checks: [], witnesses: [] };
  for (const explainer of explainers) {
    const { hypothesis = [], findings = [], checks = [], witnesses = [], ...rest } = await explainer(material, all);
    all = {
      ...all,
      ...rest,
      hypothesis: [...all.hypothesis, ...hypothesis],
      findings: [...all.findings, ...findings],
      checks: [...all.checks, ...checks],
      witnesses: [...all.witnesses, ...witnesses],
    };
  }
  return all;
}
