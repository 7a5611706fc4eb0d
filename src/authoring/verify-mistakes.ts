import { changeSteps } from "../3-observe/answer-key.js";
import { asStudent } from "../3-observe/in-process.js";
import { Observer } from "../3-observe/observer.js";
import { maxScoreOf, scoreEvaluation } from "../5-score/rubric.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Reference, Rubric, StepChange } from "../model/assignment.js";
import { checksOf, looksOf, takesIn } from "../model/checks.js";
import { Examiner } from "../pipeline/examine.js";
import { type Runnable, runnableOf } from "../run/invocation.js";

/** One line of the table that `verify` prints. */
export interface Verification {
  program: string;
  scores: number[];
  faults: string[];
  /** Said in place of "ok", where nothing could be tried. */
  skipped?: string;
  missedByFixedCases?: boolean;
}

/** Programs that each have one finding and no other. */
export function specimensOf({ mistakes = [], rubric }: Rubric): { id: string; changes: StepChange<object>[] }[] {
  const named = mistakes.map(({ id, variants, specimens }) => ({
    id,
    changes: specimens ?? (Array.isArray(variants) ? variants.flatMap(({ steps }) => steps ?? []) : []),
  }));
  const findings = checksOf({ rubric }).flatMap(({ finding }) =>
    finding?.specimen ? { id: finding.id, changes: [finding.specimen] } : [],
  );
  return [...named, ...findings];
}

export function programWith(solution: Reference, changes: StepChange<object>[]): Runnable {
  // A student's program is never shown what the reference is given.
  return runnableOf(asStudent((io) => solution.reference(io, changeSteps(solution.steps, changes))));
}

async function failsAFixedCase(
  { assignment, fixedCases }: LoadedAssignment,
  { plan }: Examiner,
  program: Runnable,
): Promise<boolean> {
  const observer = await Observer.probe(plan, program);
  const looks = looksOf(checksOf(assignment));
  for (const kase of fixedCases) {
    const relevant = looks.filter((look) => look.group === kase.group && takesIn(look, kase));
    if (relevant.length === 0) continue;
    const observation = await observer.observe(kase);
    for (const look of relevant) if (observation && !(await plan.key.accepts(observation, look))) return true;
  }
  return false;
}

/** Grades the reference and its wrong variants, in this process, on each seed. */
export async function verifyMistakes(
  loaded: LoadedAssignment,
  solution: Reference,
  seeds: number[],
): Promise<Verification[]> {
  const { assignment, rubric } = loaded;
  const withoutNames = { ...loaded, assignment: { ...assignment, mistakes: [] } };
  const panels = await Promise.all(
    seeds.map(async (seed) => ({
      seed,
      naming: await Examiner.create(loaded, seed),
      plain: await Examiner.create(withoutNames, seed),
    })),
  );
  const reference: Verification = { program: "the reference", scores: [], faults: [] };
  for (const { seed, naming } of panels) {
    const { score, checks } = scoreEvaluation(rubric, await naming.examine(programWith(solution, [])));
    reference.scores.push(score);
    const lost = checks.find(({ verdict }) => verdict !== "passed");
    if (score < maxScoreOf(rubric)) reference.faults.push(`${lost?.id} is ${lost?.verdict} at seed ${seed}`);
  }

  const rows = [reference];
  for (const { id, changes } of specimensOf(assignment)) {
    const row: Verification = {
      program: id,
      scores: [],
      faults: changes.length > 0 ? [] : ["give it a specimen to try"],
    };
    for (const [index, change] of changes.entries()) {
      const program = programWith(solution, [change]);
      // Where a mistake has many forms, they take turns at the seeds.
      for (const { seed, naming, plain } of panels.filter(
        (_, at) => changes.length <= panels.length || at === index % panels.length,
      )) {
        const { score, findings, checks } = scoreEvaluation(rubric, await naming.examine(program));
        const unnamed = scoreEvaluation(rubric, await plain.examine(program)).score;
        const names = findings
          .filter((finding) => finding.cost > 0 || finding.id === id)
          .map((finding) => finding.id)
          .join(" and ");
        const stray = checks.find(({ cost, explainedBy }) => cost > 0 && !explainedBy);
        row.scores.push(score);
        if (names !== id)
          row.faults.push(
            `${names ? `taken for ${names}` : stray ? "caught but not named" : "not caught"} at seed ${seed}`,
          );
        else if (stray) row.faults.push(`also loses ${stray.id} at seed ${seed}`);
        else if (score < unnamed) row.faults.push(`costs more than unnamed (${unnamed}) at seed ${seed}`);
      }
      if (panels[0] && !(await failsAFixedCase(loaded, panels[0].plain, program))) row.missedByFixedCases = true;
    }
    rows.push(row);
  }
  return rows;
}
