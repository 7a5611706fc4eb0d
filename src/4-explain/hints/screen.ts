import type { Observation, Sample } from "../../3-observe/observation.js";
import { differsOnlyInRounding } from "../../compare/numbers.js";
import type { Look } from "../../model/assignment.js";
import type { NamedCase } from "../../model/case.js";
import { takesIn } from "../../model/checks.js";
import { printedText } from "../../model/transcript.js";
import type { Runnable } from "../../run/invocation.js";
import type { Judgement } from "../judgement.js";
import type { FormFaults } from "../output/form-faults.js";

/** A case, and what an edited copy must get right in it. */
export interface Demand {
  kase: NamedCase;
  looks: Look[];
}

/** The rest are left to the last, whole test of an edit. */
const maxPassingCases = 30;
const freshCasesPerGroup = 8;
/** A round that the naming of mistakes never reaches. */
const freshRound = 7;

/** Quickly tells the edited copies that cannot be right, by the case that has caught most lately. */
export class Screen {
  private constructor(
    private readonly judgement: Judgement,
    private readonly formFaults: FormFaults | undefined,
    private readonly failures: Sample[],
    /** The cases that the program was seen on, those that it fails first. */
    readonly demands: Demand[],
  ) {}

  static async create(judgement: Judgement, failures: Sample[], formFaults?: FormFaults): Promise<Screen> {
    const { evidence, oracle, plan } = judgement.facts;
    const [failing, passing]: [Demand[], Demand[]] = [[], []];
    for (const observation of evidence
      .all()
      .filter(({ kase }) => kase.id !== kase.group || plan.classCases.has(kase))) {
      const failed = failures.filter((failure) => failure.observation === observation).map(({ look }) => look);
      const looks = [...failed];
      for (const look of plan.looksAt(observation.kase))
        if (await oracle.fits(judgement.hypothesis, observation, look)) looks.push(look);
      if (looks.length > 0) (failed.length > 0 ? failing : passing).push({ kase: observation.kase, looks });
    }
    return new Screen(judgement, formFaults, failures, [...failing, ...passing.slice(0, maxPassingCases)]);
  }

  /** New random cases of the kinds that the program fails. */
  freshDemands(): Demand[] {
    const looks = [...new Set(this.failures.map(({ look }) => look))];
    return [...new Set(looks.map(({ group }) => group))]
      .flatMap((group) => this.judgement.facts.plan.cases.fresh(group, freshRound).slice(0, freshCasesPerGroup))
      .map((kase) => ({ kase, looks: looks.filter((look) => look.group === kase.group && takesIn(look, kase)) }))
      .filter((demand) => demand.looks.length > 0);
  }

  observe(program: Runnable, kase: NamedCase): Promise<Observation> {
    return this.judgement.facts.evidence.observer.observeOnce(kase, program);
  }

  /** Reorders the demands as it learns which one catches most. `isLenient` is for inputs that nobody has checked. */
  async meets(program: Runnable, demands: Demand[], isLenient = false): Promise<boolean> {
    for (const [at, demand] of demands.entries()) {
      const observation = await this.observe(program, demand.kase);
      const isRounded =
        isLenient &&
        observation.transcript.ending === "exited" &&
        differsOnlyInRounding(printedText(observation.transcript), demand.kase.expected ?? "");
      if (isRounded || (await this.fits(observation, demand.looks))) continue;
      demands.unshift(...demands.splice(at, 1));
      return false;
    }
    return true;
  }

  /** Where a program makes up its own cases, each copy has to be steered through them anew. */
  async survivesSteering(program: Runnable): Promise<boolean> {
    const { evidence, plan } = this.judgement.facts;
    const looks = [...new Set(this.failures.map(({ look }) => look))];
    for (const group of plan.exploredGroups.filter((each) => looks.some((look) => look.group === each))) {
      for await (const observation of evidence.observer.of(program).explore(group)) {
        const own = looks.filter((look) => look.group === group && takesIn(look, observation.kase));
        if (!(await this.fits(observation, own))) return false;
      }
    }
    return true;
  }

  async fits(observation: Observation, looks: Look[]): Promise<boolean> {
    const { facts, hypothesis } = this.judgement;
    for (const look of looks)
      if (!(await facts.oracle.fits(hypothesis, observation, look)))
        return (await this.formFaults?.excuses(observation)) ?? false;
    return true;
  }
}
