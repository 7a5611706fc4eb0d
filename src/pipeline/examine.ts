import { holdsPlainly } from "../3-observe/confirm.js";
import { beforeDeadline, Deadline } from "../3-observe/deadline.js";
import { wasCutOff } from "../3-observe/observation.js";
import { observe } from "../3-observe/observe.js";
import { Plan } from "../3-observe/plan.js";
import { RunLog } from "../3-observe/run-log.js";
import type { Runnable } from "../3-observe/runnable.js";
import { explain, withHints } from "../4-explain/explain.js";
import type { Explanation, Material } from "../4-explain/explainer.js";
import type { Workbench } from "../4-explain/hints/workbench.js";
import { Oracle } from "../4-explain/oracle.js";
import { SmallestFailures } from "../4-explain/smallest.js";
import { doubtOfStoredAnswers } from "../4-explain/stored-answers.js";
import type { Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { GraderFault } from "../model/errors.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Project } from "../model/project.js";
import { doubtOfHalves } from "./halves.js";

interface Occasion {
  project?: Project;
  bench?: Workbench;
  /** When, by `Date.now()`, to stop running the program and judge what has been seen. */
  endBy?: number;
  /** Inputs like the tests', with the solution's answers. Without this, nobody is suspected of storing answers. */
  derivedCases?(): Promise<NamedCase[]>;
}

interface Attempt {
  material: Material;
  explanation: Explanation;
}

function evaluationOf({ material, explanation }: Attempt): Evaluation {
  const { checks, findings, hints, lacksHints, signature, unanswered, rewording, notes = [] } = explanation;
  return {
    checks,
    findings,
    hints,
    notes: [...new Set(material.evidence.all().flatMap(({ note }) => note ?? [])), ...notes],
    ...(lacksHints && { lacksHints }),
    ...(signature && { signature }),
    ...(unanswered !== undefined && { unanswered }),
    ...(rewording && { rewording }),
  };
}

const outOfTime = "the grader's time ran out before every check was done";

/** What can be said once the deadline has passed. `holds` is what the plain way made of the quick one, if it got that far. */
function cutShort(quick: Attempt, holds: boolean | undefined): Evaluation {
  const isUnconfirmed = quick.explanation.witnesses.some(({ observation }) => !observation.confirmed);
  if (holds === false || (holds === undefined && isUnconfirmed))
    throw new GraderFault(
      "the time budget ran out before its failures could be confirmed. Grade it again with more time",
    );
  // A program that had to be stopped has spent the time itself. Any other may be right in what was left.
  const hasLooped = quick.material.evidence.all().some(wasCutOff);
  return { ...evaluationOf(quick), partial: true, ...(!hasLooped && { held: outOfTime }) };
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
  async examine(program: Runnable, { project, bench, endBy, derivedCases }: Occasion = {}): Promise<Evaluation> {
    const deadline = new Deadline(endBy);
    const log = new RunLog(deadline.limit(program));
    const quick = await this.attempt(log, false, project);
    const holds = await beforeDeadline(this.holdsPlainly(quick));
    const careful = holds === false && (await this.attempt(log, true, project));
    if (deadline.hasPassed) return cutShort(quick, holds);
    const { material, explanation } = careful || quick;
    const held =
      (derivedCases && (await beforeDeadline(doubtOfStoredAnswers(material, explanation, derivedCases)))) ||
      doubtOfHalves(material);
    const inTime: Workbench | undefined = bench && {
      ...bench,
      programOf: (...what) => deadline.limit(bench.programOf(...what)),
    };
    const evaluation = evaluationOf({
      material,
      explanation: await withHints({ ...material, bench: inTime }, explanation),
    });
    if (deadline.hasPassed && bench?.decidesPoints) return { ...evaluation, partial: true, held: outOfTime };
    return { ...evaluation, ...(held && { held }), ...(deadline.hasPassed ? { lacksHints: true } : {}) };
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
