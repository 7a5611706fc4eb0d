import { beforeDeadline, Deadline } from "../3-observe/deadline.js";
import { Evidence } from "../3-observe/evidence.js";
import { wasCutOff } from "../3-observe/observation.js";
import { Plan } from "../3-observe/plan.js";
import { explain, withHints } from "../4-explain/explain.js";
import type { Explanation } from "../4-explain/explainer.js";
import type { Workbench } from "../4-explain/hints/workbench.js";
import { Oracle } from "../4-explain/oracle.js";
import { allowanceWords } from "../4-explain/run-words.js";
import { SmallestFailures } from "../4-explain/smallest.js";
import { doubtOfStoredAnswers } from "../4-explain/stored-answers.js";
import type { Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Project } from "../model/project.js";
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
  const { checks, findings, hints, lacksHints, signature, unanswered, rewording, notes = [] } = explanation;
  const allowances = new Set(evidence.all().flatMap(({ allowance }) => allowance ?? []));
  return {
    checks,
    findings,
    hints,
    notes: [...[...allowances].map((allowance) => allowanceWords[allowance]), ...notes],
    ...(lacksHints && { lacksHints }),
    ...(signature && { signature }),
    ...(unanswered !== undefined && { unanswered }),
    ...(rewording && { rewording }),
  };
}

const outOfTime = "the grader's time ran out before every check was done";

/** Observes and explains programs on one suite at one seed. */
export class Examiner {
  readonly oracle: Oracle;

  private constructor(readonly plan: Plan) {
    this.oracle = new Oracle(plan.key);
  }

  static async create(suite: Suite, seed: number): Promise<Examiner> {
    return new Examiner(await Plan.create(suite, seed));
  }

  async examine(program: Runnable, { project, bench, endBy, derivedCases }: Occasion = {}): Promise<Evaluation> {
    const deadline = new Deadline(endBy);
    const evidence = await Evidence.collect(this.plan, deadline.limit(program));
    const material = { evidence, oracle: this.oracle, project, smallest: new SmallestFailures(evidence) };
    const explanation = await explain(material);
    if (deadline.hasPassed) {
      // A program that had to be stopped has spent the time itself. Any other may be right in what was left.
      const hasLooped = evidence.all().some(wasCutOff);
      return { ...evaluationOf(evidence, explanation), partial: true, ...(!hasLooped && { held: outOfTime }) };
    }
    const held =
      (derivedCases && (await beforeDeadline(doubtOfStoredAnswers(material, explanation, derivedCases)))) ||
      doubtOfHalves(material) ||
      explanation.held;
    const inTime: Workbench | undefined = bench && {
      ...bench,
      programOf: (...what) => deadline.limit(bench.programOf(...what)),
    };
    const evaluation = evaluationOf(evidence, await withHints({ ...material, bench: inTime }, explanation));
    if (deadline.hasPassed && bench?.decidesPoints) return { ...evaluation, partial: true, held: outOfTime };
    return { ...evaluation, ...(held && { held }), ...(deadline.hasPassed ? { lacksHints: true } : {}) };
  }
}
