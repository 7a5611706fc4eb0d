import { beforeDeadline, Deadline, OutOfTime } from "../3-observe/deadline.js";
import { Evidence } from "../3-observe/evidence.js";
import { wasCutOff } from "../3-observe/observation.js";
import { Plan } from "../3-observe/plan.js";
import { afterFailure, explain, withHints } from "../4-explain/explain.js";
import type { Explanation } from "../4-explain/explainer.js";
import { Oracle } from "../4-explain/oracle.js";
import { allowanceWords } from "../4-explain/run-words.js";
import { mendUnbuilt } from "../4-explain/slips/index.js";
import type { Examine } from "../4-explain/slips/mender.js";
import { SmallestFailures } from "../4-explain/smallest.js";
import { doubtOfStoredAnswers } from "../4-explain/stored-answers.js";
import type { Workbench } from "../4-explain/workbench.js";
import type { Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { GraderFault } from "../model/errors.js";
import type { Evaluation, Search } from "../model/evaluation.js";
import type { Project } from "../model/project.js";
import type { Problem } from "../model/transcript.js";
import type { Runnable } from "../run/invocation.js";
import { doubtOfHalves } from "./halves.js";

interface Occasion {
  project?: Project;
  bench?: Workbench;
  /** When, by `Date.now()`, to stop running the program and judge what has been seen. */
  endBy?: number;
  /** Inputs like the tests', with the solution's answers. Without this, nobody is suspected of storing answers. */
  derivedCases?(): Promise<NamedCase[]>;
}

function evaluationOf(evidence: Evidence, explanation: Explanation): Evaluation {
  const { checks, findings, hints, mend, lacksHints, signature, unanswered, rewording, notes = [] } = explanation;
  const allowances = new Set(evidence.all().flatMap(({ allowance }) => allowance ?? []));
  return {
    checks,
    findings,
    hints,
    ...(mend && { mend }),
    notes: [...[...allowances].map((allowance) => allowanceWords[allowance]), ...notes],
    ...(lacksHints && { lacksHints }),
    ...(signature && { signature }),
    ...(unanswered !== undefined && { unanswered }),
    ...(rewording && { rewording }),
  };
}

const isFlawless = ({ checks }: Evaluation): boolean => checks.every(({ verdict }) => verdict === "passed");

export const outOfTime = "the grader's time ran out before every check was done";

/** Observes and explains programs on one suite at one seed. */
export class Examiner {
  readonly oracle: Oracle;

  private constructor(readonly plan: Plan) {
    this.oracle = new Oracle(plan.key);
  }

  static async create(suite: Suite, seed: number): Promise<Examiner> {
    return new Examiner(await Plan.create(suite, seed));
  }

  async examine(program: Runnable, occasion: Occasion = {}): Promise<Evaluation> {
    const deadline = new Deadline(occasion.endBy);
    const { material, explanation } = await this.judge(deadline.limit(program), occasion, deadline);
    const { evidence } = material;
    if (deadline.hasPassed) {
      // A program that had to be stopped has spent the time itself. Any other may be right in what was left.
      const hasLooped = evidence.all().some(wasCutOff);
      return { ...evaluationOf(evidence, explanation), partial: true, ...(!hasLooped && { held: outOfTime }) };
    }
    const means = this.meansFor(occasion, deadline);
    const evaluation = evaluationOf(evidence, await withHints({ ...material, ...means }, explanation));
    if (deadline.hasPassed && means?.bench.decidesPoints && !evaluation.mend && !isFlawless(evaluation))
      return { ...evaluation, partial: true, held: outOfTime };
    // A mend shows that a slip is what fails the other inputs, but the tests as handed in may still pass by a table.
    const held = evaluation.mend ? doubtOfHalves(material) : explanation.held;
    return {
      ...evaluation,
      ...(held && { held }),
      ...(evaluation.mend && explanation.held && { heldUnlessMended: explanation.held }),
      ...(deadline.hasPassed ? { lacksHints: true } : {}),
    };
  }

  /** Looks for the slips that keep a program from being built. */
  async mendUnbuilt(problem: Problem, occasion: Occasion): Promise<Search | undefined> {
    const deadline = new Deadline(occasion.endBy);
    const means = this.meansFor(occasion, deadline);
    if (!means || !occasion.project) return undefined;
    const { bench, examine } = means;
    const search = await mendUnbuilt(occasion.project, problem, this.plan, bench, examine).catch((error: unknown) =>
      afterFailure(error, this.plan, bench.decidesPoints),
    );
    if (deadline.hasPassed && bench.decidesPoints && !search.mend) throw new GraderFault(outOfTime);
    return deadline.hasPassed ? { ...search, lacksHints: true } : search;
  }

  private async judge(program: Runnable, { project, derivedCases }: Occasion, deadline: Deadline): ReturnType<Examine> {
    const evidence = await Evidence.collect(this.plan, program);
    const material = { evidence, oracle: this.oracle, project, smallest: new SmallestFailures(evidence) };
    const explanation = await explain(material);
    if (deadline.hasPassed) return { material, explanation };
    const held =
      (derivedCases && (await beforeDeadline(doubtOfStoredAnswers(material, explanation, derivedCases)))) ||
      doubtOfHalves(material) ||
      explanation.held;
    return { material, explanation: { ...explanation, held } };
  }

  private meansFor(occasion: Occasion, deadline: Deadline): { bench: Workbench; examine: Examine } | undefined {
    const { bench } = occasion;
    return (
      bench && {
        bench: { ...bench, programOf: (...what) => deadline.limit(bench.programOf(...what)) },
        examine: async (program, project) => {
          const judged = await this.judge(program, { ...occasion, project }, deadline);
          // What was not run proves nothing.
          if (deadline.hasPassed) throw new OutOfTime();
          return judged;
        },
      }
    );
  }
}
