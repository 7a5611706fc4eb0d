import type { Look } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { withinBudget } from "./budget.js";
import type { Observation, Subject } from "./subject.js";

/** After this many runs that had to be cut off, each group gets one more at most, and then none does. */
const patientCutOffs = 4;
const maxCutOffs = 40;
/** A program that has never once finished is given up sooner. */
const hopelessCutOffs = 10;

export function wasCutOff({ transcript }: Observation): boolean {
  return transcript.ending === "timed-out" || transcript.ending === "memory-limit";
}

/** All that one program has been seen to do. */
export class Evidence {
  private readonly byGroup = new Map<string, Observation[]>();
  private readonly byCase = new Map<NamedCase, Observation>();
  private cutOffs = 0;

  constructor(readonly subject: Subject) {}

  /** Runs cases of one group in order, and leaves the rest once the program keeps having to be cut off. */
  async gather(cases: NamedCase[]): Promise<void> {
    let cutOffsHere = 0;
    for (const kase of cases) {
      if (this.byCase.has(kase)) continue;
      const patience = this.cutOffs < patientCutOffs ? 2 : 1;
      const limit = this.cutOffs === this.byCase.size ? hopelessCutOffs : maxCutOffs;
      if (cutOffsHere >= patience || this.cutOffs >= limit) return;
      const observation = await withinBudget(this.subject.observe(kase));
      if (!observation) return;
      this.add(observation);
      if (wasCutOff(observation)) {
        cutOffsHere += 1;
        this.cutOffs += 1;
      }
    }
  }

  async explore(group: string): Promise<void> {
    const addAll = async (): Promise<void> => {
      for await (const observation of this.subject.explore(group)) this.add(observation);
    };
    await withinBudget(addAll());
  }

  /** Further runs would mostly be spent waiting for limits. */
  get isSlow(): boolean {
    return this.cutOffs >= patientCutOffs;
  }

  about(kase: NamedCase): Observation | undefined {
    return this.byCase.get(kase);
  }

  of(look: Look): Observation[] {
    const observations = this.byGroup.get(look.group) ?? [];
    return look.where ? observations.filter(({ kase }) => look.where?.(kase)) : observations;
  }

  all(): Observation[] {
    return [...this.byCase.values()];
  }

  private add(observation: Observation): void {
    const group = this.byGroup.get(observation.kase.group) ?? [];
    group.push(observation);
    this.byGroup.set(observation.kase.group, group);
    this.byCase.set(observation.kase, observation);
  }
}
