import type { Look } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { takesIn } from "../model/checks.js";
import type { Runnable } from "../run/invocation.js";
import { beforeDeadline } from "./deadline.js";
import { type Observation, wasCutOff } from "./observation.js";
import { Observer } from "./observer.js";
import { type Plan, placeOf } from "./plan.js";

/** The random cases of a group are all of one kind, so after this many have had to be cut off the rest are left. */
const cutOffsInGroup = 2;

/** All that one program has been seen to do. */
export class Evidence {
  private readonly byPlace = new Map<string, Observation[]>();
  private readonly byCase = new Map<NamedCase, Observation>();

  private constructor(readonly observer: Observer) {}

  /** Puts a program through the plan. */
  static async collect(plan: Plan, program: Runnable): Promise<Evidence> {
    const evidence = new Evidence(await Observer.probe(plan, program));
    const explore = async (): Promise<void> => {
      for (const group of plan.exploredGroups)
        for await (const observation of evidence.observer.explore(group)) evidence.add(observation);
    };
    await evidence.gather(plan.classCases);
    await beforeDeadline(explore());
    return evidence;
  }

  /** Runs cases strictly in order, so that which of them a looping program gets depends on nothing but itself. */
  async gather(cases: Iterable<NamedCase>): Promise<void> {
    const { plan } = this.observer;
    const cutOffs = new Map<string, number>();
    for (const kase of cases) {
      const soFar = cutOffs.get(kase.group) ?? 0;
      const isLeft = plan.assignment.groups[kase.group]?.random && soFar >= (this.isSlow ? 1 : cutOffsInGroup);
      if (isLeft || this.byCase.has(kase)) continue;
      const observation = await beforeDeadline(this.observer.observe(kase));
      if (!observation) continue;
      this.add(observation);
      cutOffs.set(kase.group, soFar + Number(wasCutOff(observation)));
    }
  }

  add(observation: Observation): void {
    const { kase } = observation;
    for (const place of [placeOf(kase.group), placeOf(kase.group, kase.id)]) {
      const known = this.byPlace.get(place) ?? [];
      known.push(observation);
      this.byPlace.set(place, known);
    }
    this.byCase.set(kase, observation);
  }

  /** Further runs would mostly be spent waiting for limits. */
  get isSlow(): boolean {
    return this.observer.isSlow;
  }

  about(kase: NamedCase): Observation | undefined {
    return this.byCase.get(kase);
  }

  of(look: Look): Observation[] {
    const observations = this.byPlace.get(placeOf(look.group, look.case)) ?? [];
    return look.where ? observations.filter(({ kase }) => takesIn(look, kase)) : observations;
  }

  all(): Observation[] {
    return [...this.byCase.values()];
  }
}
