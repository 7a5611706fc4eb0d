import { OutOfTime } from "../3-observe/deadline.js";
import type { Plan } from "../3-observe/plan.js";
import { GraderFault, messageOf } from "../model/errors.js";
import type { Search } from "../model/evaluation.js";
import { nameCallFaults } from "./calls/index.js";
import type { Explainer, Explanation, Material } from "./explainer.js";
import { judgeChecks } from "./failed-checks.js";
import { signFailures } from "./grouping/index.js";
import { pointAtCrashes } from "./hints/crashes.js";
import { describeFailingInputs } from "./hints/failing-inputs.js";
import { pointAtPitfalls } from "./hints/pitfalls.js";
import { pointAtPrintedText } from "./hints/printed-text.js";
import { pointAtUnsetVariables } from "./hints/unset-variables.js";
import { pointAtWarnings } from "./hints/warnings.js";
import { nameMistakes } from "./named-mistakes/index.js";
import { noteOtherLanguage } from "./other-language.js";
import { nameOutputFaults } from "./output/index.js";
import { mendSlips } from "./slips/index.js";
import { applySourceRules } from "./source-rules/index.js";

/** In order: each sees what those before it have found. */
const judges: Explainer[] = [
  applySourceRules,
  nameMistakes,
  nameOutputFaults,
  nameCallFaults,
  judgeChecks,
  signFailures,
  noteOtherLanguage,
];
/** These run once the verdicts stand, the surest first. */
const pointers: Explainer[] = [
  mendSlips,
  pointAtPitfalls,
  pointAtWarnings,
  pointAtCrashes,
  pointAtPrintedText,
  pointAtUnsetVariables,
  describeFailingInputs,
];

const maxHints = 5;

function merged(all: Explanation, more: Partial<Explanation>): Explanation {
  const { hypothesis = [], findings = [], checks = [], hints = [], notes = [], ...rest } = more;
  return {
    ...all,
    ...rest,
    hypothesis: [...all.hypothesis, ...hypothesis],
    findings: [...all.findings, ...findings],
    checks: [...new Map([...all.checks, ...checks].map((check) => [check.id, check])).values()],
    hints: [...all.hints, ...hints],
    notes: [...(all.notes ?? []), ...notes],
  };
}

/** Names what is wrong, and gives each check its verdict. */
export async function explain(material: Material): Promise<Explanation> {
  let all: Explanation = { sourceFaults: new Map(), hypothesis: [], findings: [], checks: [], hints: [] };
  for (const explainer of judges) all = merged(all, await explainer(material, all));
  return all;
}

/** The words of an unforeseen error may quote a hidden case. */
function noteOfFailure(error: unknown, { classCases }: Plan): string {
  const isSafe = error instanceof GraderFault || [...classCases].every(({ hidden }) => !hidden);
  const why = isSafe ? ` (${messageOf(error)})` : "";
  return `gridgrade itself failed while it looked for hints${why}, so some may be missing. That costs no points.`;
}

/** What is left of a search that broke off. Where it could have won points, there is no grade without it. */
export function afterFailure(error: unknown, plan: Plan, decidesPoints = false): Search {
  if (error instanceof OutOfTime) return { lacksHints: true, notes: [] };
  if (decidesPoints) throw error;
  return { lacksHints: true, notes: [noteOfFailure(error, plan)] };
}

/** Adds any mend, and where in the source to look. The verdicts stand without those. */
export async function withHints(material: Material, explanation: Explanation): Promise<Explanation> {
  let all = explanation;
  for (const explainer of pointers) {
    const more = await explainer(material, all).catch((error: unknown) => {
      const decidesPoints = explainer === mendSlips && material.bench?.decidesPoints;
      const left = afterFailure(error, material.evidence.observer.plan, decidesPoints);
      return all.lacksHints ? {} : left;
    });
    all = merged(all, more);
  }
  const distinct = all.hints.filter(
    (hint, at) =>
      !all.hints
        .slice(0, at)
        .some(({ file, line, kind }) => file === hint.file && line === hint.line && kind === hint.kind),
  );
  // One that students do not see must not push out one that they do.
  const [shown, kept] = [
    distinct.filter(({ hidden }) => !hidden).slice(0, maxHints),
    distinct.filter(({ hidden }) => hidden).slice(0, maxHints),
  ];
  return { ...all, hints: distinct.filter((hint) => shown.includes(hint) || kept.includes(hint)) };
}
