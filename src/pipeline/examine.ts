import { holdsPlainly } from "../3-observe/confirm.js";
import { beforeDeadline, Deadline } from "../3-observe/deadline.js";
import { observe } from "../3-observe/observe.js";
import { Plan } from "../3-observe/plan.js";
import { RunLog } from "../3-observe/run-log.js";
import type { Runnable } from "../3-observe/runnable.js";
import { explain } from "../4-explain/explain.js";
import { Oracle } from "../4-explain/oracle.js";
import { SmallestFailures } from "../4-explain/smallest.js";
import type { Suite } from "../model/assignment.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Project } from "../model/project.js";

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
   * shortcuts. `endBy` is when, by `Date.now()`, to stop running the program and judge what has been seen.
   */
  async examine(
    program: Runnable,
    { project, endBy }: { project?: Project; endBy?: number } = {},
  ): Promise<Evaluation> {
    const deadline = new Deadline(endBy);
    const log = new RunLog(deadline.limit(program));
    const quick = await this.attempt(log, false, project);
    const holds = await beforeDeadline(quick.holdsPlainly());
    const careful = holds === false && (await this.attempt(log, true, project));
    if (deadline.hasPassed) return { ...quick.evaluation, partial: true };
    return (careful || quick).evaluation;
  }

  private async attempt(
    log: RunLog,
    careful: boolean,
    project?: Project,
  ): Promise<{ evaluation: Evaluation; holdsPlainly(): Promise<boolean> }> {
    const { plan, oracle } = this;
    const evidence = await observe(plan, log, { careful });
    const material = { evidence, oracle, project, smallest: new SmallestFailures(evidence) };
    const { checks, findings, signature, unanswered, witnesses, hypothesis } = await explain(material);
    const notes = [...new Set(evidence.all().flatMap(({ note }) => note ?? []))];
    return {
      evaluation: {
        checks,
        findings,
        notes,
        ...(signature && { signature }),
        ...(unanswered !== undefined && { unanswered }),
      },
      holdsPlainly: () =>
        holdsPlainly(evidence, witnesses, ({ observation, look }) => oracle.fits(hypothesis, observation, look)),
    };
  }
}
