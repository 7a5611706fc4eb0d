import type { Runnable } from "../../3-observe/runnable.js";
import { languages } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import type { CheckOutcome, Example, Hint } from "../../model/evaluation.js";
import { groupBy } from "../../model/group-by.js";
import type { Problem } from "../../model/transcript.js";
import type { Explainer, Material } from "../explainer.js";

const maxReruns = 12;

/** What the sanitizers see in a case. It is nothing where they are not installed. */
async function rerun(program: Runnable, example: Example, { evidence }: Material): Promise<Problem | undefined> {
  const { plan, interpreter } = evidence.observer;
  const kase = plan.cases.byId(example.case);
  try {
    const run = kase && (await program.run(interpreter.scriptOf(kase), { way: "typed", kase, hidden: kase.hidden }));
    return run?.ending === "crashed" && run.problem?.line ? run.problem : undefined;
  } catch (error) {
    if (error instanceof BuildFailure) return undefined;
    throw error;
  }
}

/**
 * Runs a crashing C or C++ program again under the sanitizers, which see the first misuse of memory, while the crash may
 * come much later. One wrong answer that nothing else explains is run that way too.
 */
export const pointAtCrashes: Explainer = async (material, { checks, hints: earlier }) => {
  const { project, bench } = material;
  if (!project || !bench || languages[project.language].family !== "c") return {};
  const examplesOf = (wanted: (check: CheckOutcome) => boolean): Example[] =>
    checks
      .flatMap((check) => (check.example && !check.example.notStarted && wanted(check) ? check.example : []))
      .sort((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false));
  const crashes = examplesOf(({ verdict }) => verdict === "crashed");
  const unexplained = examplesOf(({ id, explainedBy }) => explainedBy === undefined && !id.startsWith("("));
  const mysteries = unexplained
    .filter(({ problem }) => !problem)
    .slice(0, Number(earlier.length + crashes.length === 0));
  // One of each kind of crash goes first, since the rest of its kind most likely have the same cause.
  const firsts = [...groupBy(crashes, ({ problem }) => JSON.stringify(problem)).values()].flatMap(
    ([first]) => first ?? [],
  );

  const sanitized = bench.programOf(project, "sanitized");
  const problems = new Map<Example, Problem>();
  for (const example of [...new Set([...firsts, ...crashes, ...mysteries])].slice(0, maxReruns)) {
    const problem = await rerun(sanitized, example, material);
    if (problem) problems.set(example, problem);
  }
  // A division by zero is seen on its line, but the slip is where the divisor got its value.
  const hints = [...problems].flatMap(([example, { file, line, message }]): Hint[] =>
    file && line && !/divided by zero/.test(message)
      ? [{ file, line, message, kind: "crash", ...(example.hidden && { hidden: true }) }]
      : [],
  );
  const explained = checks.flatMap(({ example, ...check }) =>
    example && check.verdict === "crashed" && problems.has(example)
      ? { ...check, example: { ...example, problem: problems.get(example) } }
      : [],
  );
  return { hints, checks: explained };
};
