import type { Evidence } from "../3-observe/evidence.js";
import type { Sample } from "../3-observe/observation.js";
import type { Plan } from "../3-observe/plan.js";
import { showAnswer } from "../model/answers.js";
import type { Check, Look } from "../model/assignment.js";
import { checksOf, isRemark } from "../model/checks.js";
import type { Problem } from "../model/transcript.js";
import { type Hypothesis, type MistakeForm, without } from "./hypothesis.js";
import type { Oracle } from "./oracle.js";
import type { FormFaults } from "./output/form-faults.js";

export type State = "passed" | "failed" | "skipped";

/** What every hypothesis about one program is judged on. */
export interface Facts {
  plan: Plan;
  checks: Map<string, Check<object>>;
  oracle: Oracle;
  evidence: Evidence;
  /** What is wrong in the source, by check id. */
  sourceFaults: ReadonlyMap<string, Problem>;
}

export function factsOf(evidence: Evidence, oracle: Oracle, sourceFaults: Facts["sourceFaults"]): Facts {
  const { plan } = evidence.observer;
  const checks = new Map(checksOf(plan.assignment).map((check) => [check.id, check]));
  return { plan, checks, oracle, evidence, sourceFaults };
}

/** The checks, judged as if a hypothesis were the specification. Each is worked out only when asked for. */
export class Judgement {
  private readonly states = new Map<string, State>();
  /** The same without `formFaults`. */
  readonly strict: Judgement;

  /** With `formFaults`, a check that would be lost does not wait for one that fails only by those. */
  constructor(
    readonly facts: Facts,
    readonly hypothesis: Hypothesis,
    private readonly formFaults?: FormFaults,
  ) {
    this.strict = formFaults ? new Judgement(facts, hypothesis) : this;
  }

  async state(id: string): Promise<State> {
    const state = this.states.get(id) ?? (await this.decide(this.check(id)));
    this.states.set(id, state);
    return state;
  }

  async anyPasses(ids: string[]): Promise<boolean> {
    for (const id of ids) if ((await this.state(id)) === "passed") return true;
    return false;
  }

  /** Whether a check is held back by its `needsAny`. */
  async isGated({ needsAny }: Check<object>): Promise<boolean> {
    for (const id of needsAny ?? []) if (await this.works(id)) return false;
    return needsAny !== undefined;
  }

  /** The looks of a check that count, given which features work. */
  async activeLooks(check: Check<object>): Promise<Look[]> {
    if (this.strict !== this && (await this.strict.state(check.id)) === "passed") return this.strict.activeLooks(check);
    const active: Look[] = [];
    for (const look of check.looks ?? []) {
      if ((await this.unmetNeeds(look)).length > 0 || (await this.strict.anyPasses(look.unless ?? []))) continue;
      if (this.facts.evidence.of(look).length > 0) active.push(look);
    }
    return active;
  }

  async unmetNeeds(look: Look): Promise<string[]> {
    const unmet: string[] = [];
    for (const id of look.needs ?? []) if (!(await this.works(id))) unmet.push(id);
    return unmet;
  }

  /** What does not fit a hypothesis, among the looks that count under this one. */
  async misfits(check: Check<object>, hypothesis: Hypothesis = this.hypothesis): Promise<Sample[]> {
    const misfits: Sample[] = [];
    for (const look of await this.activeLooks(check)) {
      const before = misfits.length;
      for (const observation of this.facts.evidence.of(look)) {
        if (!(await this.facts.oracle.fits(hypothesis, observation, look))) misfits.push({ look, observation });
      }
      if (check.any && misfits.length === before) return [];
    }
    return misfits;
  }

  /** The looks of passing checks that would fail under a smaller hypothesis. */
  async looksExplained(smaller: Hypothesis): Promise<Look[]> {
    const looks = new Set<Look>();
    for (const check of this.facts.checks.values()) {
      if (isRemark(check) || (await this.state(check.id)) !== "passed") continue;
      for (const { look } of await this.misfits(check, smaller)) looks.add(look);
    }
    return [...looks];
  }

  /** Whether a run shows a mistake: its answer is not the reference's, and is the one that the mistake gives. */
  async shows(form: MistakeForm, { observation, look }: Sample): Promise<boolean> {
    const { oracle } = this.facts;
    return (
      !observation.unfinished &&
      (await oracle.fits(this.hypothesis, observation, look)) &&
      !(await oracle.fits(without(this.hypothesis, form), observation, look)) &&
      !(await oracle.fits([], observation, look))
    );
  }

  async samplesOf(form: MistakeForm): Promise<Sample[]> {
    const samples: Sample[] = [];
    for (const look of await this.looksExplained(without(this.hypothesis, form))) {
      for (const observation of this.facts.evidence.of(look))
        if (await this.shows(form, { observation, look })) samples.push({ observation, look });
    }
    return samples;
  }

  /** The misfits that are wrong by the handout too. No other can be shown to a student as a failure. */
  async failures(check: Check<object>): Promise<Sample[]> {
    const failures: Sample[] = [];
    for (const misfit of await this.misfits(check))
      if (!(await this.facts.oracle.fits([], misfit.observation, misfit.look))) failures.push(misfit);
    return failures;
  }

  /** The checks on runs that fail, and that neither a mistake nor a finding of their own accounts for. */
  async unnamedChecks(): Promise<Check<object>[]> {
    const unnamed: Check<object>[] = [];
    for (const check of this.facts.checks.values())
      if (check.looks && !check.finding && !isRemark(check) && (await this.state(check.id)) === "failed")
        unnamed.push(check);
    return unnamed;
  }

  /** The finished runs by which those fail. */
  async unnamedFailures(): Promise<Sample[]> {
    const failures: Sample[] = [];
    for (const check of await this.unnamedChecks()) failures.push(...(await this.failures(check)));
    return failures.filter(({ observation }) => !observation.unfinished);
  }

  private check(id: string): Check<object> {
    const check = this.facts.checks.get(id);
    if (!check) throw new Error(`no check has the id ${id}`);
    return check;
  }

  /** Whether the checks that wait for this one can be tried. */
  private async works(id: string): Promise<boolean> {
    const state = await this.state(id);
    if (state !== "failed" || !this.formFaults) return state === "passed";
    const misfits = await this.misfits(this.check(id));
    for (const { observation } of misfits) if (!(await this.formFaults.excuses(observation))) return false;
    return misfits.length > 0;
  }

  private async decide(check: Check<object>): Promise<State> {
    if (await this.isGated(check)) return "skipped";
    if (check.source) return this.facts.sourceFaults.has(check.id) ? "failed" : "passed";
    const looks = await this.activeLooks(check);
    if (looks.length === 0) return "skipped";
    for (const look of looks) {
      const isFoundation = !check.needsAny && !look.needs && this.hypothesis.length > 0;
      const holds = (await this.holds(look)) && (!isFoundation || (await this.showsWork(look)));
      if (holds === Boolean(check.any)) return holds ? "passed" : "failed";
    }
    return check.any ? "failed" : "passed";
  }

  /**
   * Mistakes together can excuse so much that doing nothing fits them. So a look that rests on no other check needs
   * cases which the hypothesis does predict, and answers that vary where the reference's do.
   */
  private async showsWork(look: Look): Promise<boolean> {
    const { evidence, oracle } = this.facts;
    const [answers, right] = [new Set<string>(), new Set<string | undefined>()];
    for (const observation of evidence.of(look)) {
      if ((await oracle.prediction(this.hypothesis, observation.kase, look)) === undefined) continue;
      answers.add(showAnswer(observation.answers[look.answer]));
      right.add(await oracle.prediction([], observation.kase, look));
      if (answers.size > 1) return true;
    }
    return right.size === 1;
  }

  private async holds(look: Look): Promise<boolean> {
    for (const observation of this.facts.evidence.of(look)) {
      if (!(await this.facts.oracle.fits(this.hypothesis, observation, look))) return false;
    }
    return true;
  }
}
