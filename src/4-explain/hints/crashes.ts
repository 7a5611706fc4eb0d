import type { Evidence } from "../../3-observe/evidence.js";
import { shipped } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import type { CheckOutcome, Example, Hint } from "../../model/evaluation.js";
import { groupBy } from "../../model/group-by.js";
import { ownSources } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import type { Runnable } from "../../run/invocation.js";
import type { Explainer } from "../explainer.js";
import { valuesAt } from "./values.js";

const [maxReruns, maxWatched] = [12, 3];

/** What the sanitizers see in a case. It is nothing where they are not installed. */
export async function sanitizerReport(
  program: Runnable,
  caseId: string,
  { observer }: Evidence,
): Promise<Problem | undefined> {
  const kase = observer.plan.cases.byId(caseId);
  try {
    const run = kase && (await observer.observeOnce(kase, program)).transcript;
    return run?.ending === "crashed" && run.problem?.line ? run.problem : undefined;
  } catch (error) {
    if (error instanceof BuildFailure) return undefined;
    throw error;
  }
}

/**
 * Points at the line of each crash. A C or C++ program is first run again under the sanitizers, which see the first
 * misuse of memory, while the crash may come much later. So is one wrong answer that nothing else explains.
 */
export const pointAtCrashes: Explainer = async ({ project, bench, evidence }, { checks, hints: earlier }) => {
  if (!project) return {};
  const examplesOf = (wanted: (check: CheckOutcome) => boolean): Example[] =>
    checks
      .flatMap((check) => (check.example && !check.example.notStarted && wanted(check) ? check.example : []))
      .sort((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false));
  const crashes = examplesOf(({ verdict }) => verdict === "crashed");
  const unexplained = examplesOf(
    ({ id, explainedBy }) => explainedBy === undefined && !evidence.observer.plan.remarks.has(id),
  );
  const mysteries =
    earlier.length + crashes.length > 0 ? [] : unexplained.filter(({ problem }) => !problem).slice(0, 1);
  // One of each kind of crash goes first, since the rest of its kind most likely have the same cause.
  const kinds = [...groupBy(crashes, ({ problem }) => JSON.stringify(problem)).values()];
  const firsts = kinds.flatMap(([first]) => first ?? []);

  const sanitized = shipped(project.entry)?.trials.hasSanitizers && bench?.programOf(project, "sanitized");
  const problems = new Map<Example, Problem>();
  for (const example of [...new Set([...firsts, ...crashes, ...mysteries])].slice(0, maxReruns)) {
    const problem = sanitized && (await sanitizerReport(sanitized, example.case, evidence));
    if (problem) problems.set(example, problem);
  }
  const own = ownSources(project).map(({ handedInAs }) => handedInAs);
  const hints = [...firsts, ...problems.keys()].flatMap((example): Hint[] => {
    const { file = "", line, message = "", cause } = problems.get(example) ?? example.problem ?? {};
    // A division by zero is seen on its line, but the slip is where the divisor got its value.
    return line && own.includes(file) && cause !== "division-by-zero"
      ? [{ file, line, message, kind: "crash", ...(example.hidden && { hidden: true }) }]
      : [];
  });
  for (const example of firsts.slice(0, maxWatched)) {
    const problem = problems.get(example) ?? example.problem;
    const values = problem && bench && (await valuesAt(problem, example.case, project, bench, evidence));
    if (values) problems.set(example, { ...problem, values });
  }
  const explained = checks.flatMap(({ example, ...check }) =>
    example && check.verdict === "crashed" && problems.has(example)
      ? { ...check, example: { ...example, problem: problems.get(example) } }
      : [],
  );
  return { hints, checks: explained };
};
