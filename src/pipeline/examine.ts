import { holdsPlainly } from "../3-observe/confirm.js";
import { beforeDeadline, Deadline } from "../3-observe/deadline.js";
import { observe } from "../3-observe/observe.js";
import { Plan } from "../3-observe/plan.js";
import { RunLog } from "../3-observe/run-log.js";
import type { Runnable } from "../3-observe/runnable.js";
import { explain, withHints } from "../4-explain/explain.js";
import type { Explanation, Material } from "../4-explain/explainer.js";
import type { Workbench } from "../4-explain/hints/workbench.js";
import { Oracle } from "../4-explain/oracle.js";
import { SmallestFailures } from "../4-explain/smallest.js";
import type { Suite } from "../model/assignment.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Project } from "../model/project.js";

interface Occasion {
  project?: Project;
  bench?: Workbench;
  /** When, by `Date.now()`, to stop running the program and judge what has been seen. */
  endBy?: number;
}

interface Attempt {
  material: Material;
  explanation: Explanation;
}

function evaluationOf({ material, explanation }: Attempt): Evaluation {
  const { checks, findings, hints, lacksHints, signature, unanswered } = explanation;
  return {
    checks,
    findings,
    hints,
    notes: [...new Set(material.evidence.all().flatMap(({ note }) => note ?? []))],
    ...(lacksHints && { lacksHints }),
    ...(signature && { signature }),
    ...(unanswered !== undefined && { unanswered }),
  };
}

/** Observes and explains programs on one suite at one seed. */
export class Examiner {
  readonly oracle: Oracle;

  private constructor(readonly plan: Plan) {
    this.oracle = new Oracle(plan.key);
  }

  static async create(suite: Suite, seed: number): Promise<Examiner> {
    return new Examiner(await Plan.create(suite, seed));
  }

  /**
   * Takes the quick way first. If the plain way then disagrees on any run that a loss rests on, it starts again without
   * shortcuts.
   */
  async examine(program: Runnable, { project, bench, endBy }: Occasion = {}): Promise<Evaluation> {
    const deadline = new Deadline(endBy);
    const log = new RunLog(deadline.limit(program));
    const quick = await this.attempt(log, false, project);
    const holds = await beforeDeadline(this.holdsPlainly(quick));
    const careful = holds === false && (await this.attempt(log, true, project));
    if (deadline.hasPassed) return { ...evaluationOf(quick), partial: true };
    const { material, explanation } = careful || quick;
    const inTime: Workbench | undefined = bench && {
      ...bench,
      programOf: (...what) => deadline.limit(bench.programOf(...what)),
    };
    const evaluation = evaluationOf({
      material,
      explanation: await withHints({ ...material, bench: inTime }, explanation),
    });
    return deadline.hasPassed && bench?.decidesPoints ? { ...evaluation, partial: true } : evaluation;
  }

  private async attempt(log: RunLog, careful: boolean, project?: Project): Promise<Attempt> {
    const evidence = await observe(this.plan, log, { careful });
    const material = { evidence, oracle: this.oracle, project, smallest: new SmallestFailures(evidence) };
    return { material, explanation: await explain(material) };
  }

  private holdsPlainly({ material, explanation: { witnesses, hypothesis } }: Attempt): Promise<boolean> {
    return holdsPlainly(material.evidence, witnesses, ({ observation, look }) =>
      this.oracle.fits(hypothesis, observation, look),
    );
  }
}
