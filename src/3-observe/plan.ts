import type { Look, Specification, Suite } from "../model/assignment.js";
import { inStandardOrder, type NamedCase } from "../model/case.js";
import { checksOf, isRemark, looksOf, takesIn } from "../model/checks.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { AnswerKey } from "./answer-key.js";
import { Cases } from "./cases.js";
import type { Observation } from "./observation.js";

/** A look at one case is filed under that case, so that thousands of such cases need no search. */
export function placeOf(group: string, caseId?: string): string {
  return caseId === undefined ? group : `${group}\0${caseId}`;
}

/** What every program of a class is put through at one seed. It is made once, and the whole class shares it. */
export class Plan {
  /** The cases that every program is run on, in the order in which they are run. */
  readonly classCases: ReadonlySet<NamedCase>;
  /** The groups in which a program is steered, and makes up its own cases. */
  readonly exploredGroups: string[];
  /** The ids of the checks that cost nothing. */
  readonly remarks: ReadonlySet<string>;
  private readonly byStart: Map<string | undefined, NamedCase[]>;
  private readonly looks = new Map<string, Look[]>();

  private constructor(
    readonly assignment: Specification,
    readonly cases: Cases,
    readonly key: AnswerKey,
  ) {
    const watched = new Set(looksOf(checksOf(assignment)).map((look) => look.group));
    const groups = Object.keys(assignment.groups).filter((group) => watched.has(group));
    const all = groups.flatMap((group) => cases.forClass(group));
    this.remarks = new Set(checksOf(assignment).flatMap((check) => (isRemark(check) ? check.id : [])));
    this.byStart = groupBy(all, ({ start }) => start?.id);
    this.exploredGroups = groups.filter((group) => assignment.groups[group]?.explore);
    for (const look of looksOf(checksOf(assignment).filter((check) => !isRemark(check)))) {
      const place = placeOf(look.group, look.case);
      this.looks.set(place, [...(this.looks.get(place) ?? []), look]);
    }
    const first = new Set(looksOf(checksOf(assignment).filter(({ needsAny }) => !needsAny)));
    const waits = (kase: NamedCase): boolean =>
      !this.looksAt(kase).some((look) => first.has(look) && !look.needs?.length);
    this.classCases = new Set(inStandardOrder(all, waits));
  }

  static async create(suite: Suite, seed: number): Promise<Plan> {
    const plan = new Plan(suite.assignment, new Cases(suite, seed), await AnswerKey.create(suite));
    if (suite.reference) await plan.rejectUnknownAnswers();
    return plan;
  }

  /** How many of the cases start one program or driver. */
  countOf(start?: string): number {
    return this.byStart.get(start)?.length ?? 0;
  }

  /** Tells one look from every other. */
  nameOf(look: Look): string {
    const place = placeOf(look.group, look.case);
    return `${place} ${this.looks.get(place)?.indexOf(look)}`;
  }

  /** The looks at a case on which points depend. */
  looksAt(kase: NamedCase): Look[] {
    return [placeOf(kase.group), placeOf(kase.group, kase.id)]
      .flatMap((place) => this.looks.get(place) ?? [])
      .filter((look) => takesIn(look, kase));
  }

  /** Those of them by which an observation is not right. */
  async faultsOf(observation: Observation): Promise<Look[]> {
    const faults: Look[] = [];
    for (const look of this.looksAt(observation.kase))
      if (!(await this.key.accepts(observation, look))) faults.push(look);
    return faults;
  }

  /** A misspelt answer is missing from every transcript alike, and so would pass every program. */
  private async rejectUnknownAnswers(): Promise<void> {
    for (const check of checksOf(this.assignment)) {
      for (const look of check.looks ?? []) {
        if (await this.isEverAnswered(look)) continue;
        throw new UsageError(
          `The check ${check.id} looks at "${look.answer}", an answer that read never gives for the reference.`,
        );
      }
    }
  }

  private async isEverAnswered({ group, answer }: Look): Promise<boolean> {
    const cases = [...this.classCases].filter((kase) => kase.group === group);
    for (const kase of cases) if ((await this.key.answers(kase))[answer] !== undefined) return true;
    return cases.length === 0;
  }
}
