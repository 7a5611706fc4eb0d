import { shapeOf, type Token } from "../../compare/tokens.js";
import { isRemark } from "../../model/checks.js";
import { isForm } from "../../model/general-findings.js";
import type { Explanation } from "../explainer.js";
import type { Judgement } from "../judgement.js";
import { marksOf } from "../output/forms/form.js";
import { spacing } from "../output/forms/spacing.js";
import { wording } from "../output/forms/wording.js";

/** The assignment's own mistakes and findings that a program has, and the rules that it breaks. */
export async function namedFaults(judgement: Judgement): Promise<string[]> {
  const ids = judgement.hypothesis.map(({ mistake }) => mistake.id);
  for (const check of judgement.facts.checks.values()) {
    const id = check.source ? check.id : check.finding?.id;
    if (id !== undefined && !isRemark(check) && (await judgement.state(check.id)) === "failed") ids.push(id);
  }
  return [...new Set(ids)].sort();
}

/** The faults of form that fail tests. One prompt is like another, but whether a wording will do depends on its words. */
export function faultsOfForm({ causes, formFaults }: Explanation): string[] {
  const ids = new Set([...(causes?.values() ?? [])].flat().filter(isForm));
  // White space sets no program apart, even where it counts.
  if (ids.size > 1) ids.delete(spacing.id);
  const wordsOf = (tokens: Token[]): string => marksOf(tokens).map(shapeOf).join("");
  const rewordings = ids.has(wording.id) ? (formFaults?.rules.filter(({ form }) => form === wording) ?? []) : [];
  return [...new Set([...ids, ...rewordings.map(({ from, to }) => `${wordsOf(from)} for ${wordsOf(to)}`)])].sort();
}
