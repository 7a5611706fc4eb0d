import type { Observation, Sample } from "../../../3-observe/observation.js";
import { differsOnlyInRounding } from "../../../compare/numbers.js";
import type { Look } from "../../../model/assignment.js";
import type { NamedCase } from "../../../model/case.js";
import { takesIn } from "../../../model/checks.js";
import { printedText } from "../../../model/transcript.js";
import type { Runnable } from "../../../run/invocation.js";
import type { Judgement } from "../../judgement.js";
import type { FormFaults } from "../../output/form-faults.js";
import { distanceOf } from "./distance.js";

/** A case, and what an edited copy must get right in it. */
export interface Demand {
  kase: NamedCase;
  looks: Look[];
  /** How far the program is from that without the edit. Zero where it passes, or has not been tried. */
  distance: number;
  /** Nobody has checked its input, so the last place of a decimal is free. */
  isDerived?: boolean;
}

/** How a copy fared on some demands. */
export interface Progress {
  passes: boolean;
  /** How many failed cases it passes, and how much nearer it is in all. Both are zero once it fails one that passed. */
  mended: number;
  gain: number;
}

/** The rest are left to the last, whole test of an edit. */
const [maxFailingCases, maxPassingCases] = [16, 30];
const freshCasesPerGroup = 8;
/** A round that the naming of mistakes never reaches. */
const freshRound = 7;

/** Quickly tells the edited copies that cannot be right, and those that come nearer. */
export class Screen {
  constructor(
    private readonly judgement: Judgement,
    private readonly failures: Sample[],
    private readonly formFaults?: FormFaults,
  ) {}

  /** The cases that the program was seen on, those that it fails first. */
  async demands(): Promise<Demand[]> {
    const { evidence, oracle, plan } = this.judgement.facts;
    const [failing, passing]: [Demand[], Demand[]] = [[], []];
    for (const observation of evidence.all()) {
      const { kase } = observation;
      if (kase.id === kase.group && !plan.classCases.has(kase)) continue;
      const failed = this.failures.filter((failure) => failure.observation === observation).map(({ look }) => look);
      const looks = [...failed];
      for (const look of plan.looksAt(kase))
        if (await oracle.fits(this.judgement.hypothesis, observation, look)) looks.push(look);
      if (failed.length > 0) failing.push({ kase, looks, distance: await distanceOf(observation, failed, oracle) });
      else if (looks.length > 0) passing.push({ kase, looks, distance: 0 });
    }
    const [hidden, visible] = [true, false].map((wanted) =>
      failing.filter(({ kase }) => kase.hidden === wanted).slice(0, maxFailingCases),
    );
    return [...(visible ?? []), ...(hidden ?? []), ...passing.slice(0, maxPassingCases)];
  }

  /** New random cases of the kinds that the program fails. */
  freshDemands(): Demand[] {
    const looks = [...new Set(this.failures.map(({ look }) => look))];
    return [...new Set(looks.map(({ group }) => group))]
      .flatMap((group) => this.judgement.facts.plan.cases.fresh(group, freshRound).slice(0, freshCasesPerGroup))
      .map((kase) => ({
        kase,
        distance: 0,
        looks: looks.filter((look) => look.group === kase.group && takesIn(look, kase)),
      }))
      .filter((demand) => demand.looks.length > 0);
  }

  derivedDemands(cases: NamedCase[]): Demand[] {
    return cases.map((kase) => ({
      kase,
      looks: this.judgement.facts.plan.looksAt(kase),
      distance: 0,
      isDerived: true,
    }));
  }

  /** Without a copy, it is the program itself that is run. */
  observe(kase: NamedCase, copy?: Runnable): Promise<Observation> {
    return this.judgement.facts.evidence.observer.observeOnce(kase, copy);
  }

  /** Zero for a run that meets its demand. */
  async distance(observation: Observation, { looks, isDerived }: Pick<Demand, "looks" | "isDerived">): Promise<number> {
    const { facts, hypothesis } = this.judgement;
    const { transcript, kase } = observation;
    const failed: Look[] = [];
    for (const look of looks) if (!(await facts.oracle.fits(hypothesis, observation, look))) failed.push(look);
    if (failed.length === 0 || (await this.formFaults?.excuses(observation))) return 0;
    const isRounded =
      isDerived &&
      transcript.ending === "exited" &&
      differsOnlyInRounding(printedText(transcript), kase.expected ?? "");
    return isRounded ? 0 : distanceOf(observation, failed, facts.oracle);
  }

  /**
   * Runs a copy until it has failed so many demands. The first demand keeps its place, so that all copies are compared
   * on it, and the one that has just caught a copy goes second.
   */
  async progress(copy: Runnable, demands: Demand[], patience = 1): Promise<Progress> {
    let [mended, gain, failed] = [0, 0, 0];
    for (const [at, demand] of [...demands.entries()]) {
      const distance = await this.distance(await this.observe(demand.kase, copy), demand);
      gain += demand.distance - distance;
      mended += Number(distance === 0 && demand.distance > 0);
      if (distance === 0) continue;
      const isLost = demand.distance === 0;
      if (at > 1 && (isLost || patience === 1)) demands.splice(1, 0, ...demands.splice(at, 1));
      if (isLost) return { passes: false, mended: 0, gain: 0 };
      if (++failed === patience) break;
    }
    return { passes: failed === 0, mended, gain };
  }

  /** Where a program makes up its own cases, each copy has to be steered through them anew. */
  async survivesSteering(copy: Runnable): Promise<boolean> {
    const { evidence, plan } = this.judgement.facts;
    const looks = [...new Set(this.failures.map(({ look }) => look))];
    for (const group of plan.exploredGroups.filter((each) => looks.some((look) => look.group === each))) {
      for await (const observation of evidence.observer.of(copy).explore(group)) {
        const own = looks.filter((look) => look.group === group && takesIn(look, observation.kase));
        if ((await this.distance(observation, { looks: own })) > 0) return false;
      }
    }
    return true;
  }
}
