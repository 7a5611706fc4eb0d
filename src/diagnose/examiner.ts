import type { AnyAssignment, Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { checksOf, looksOf } from "../model/checks.js";
import { UsageError } from "../model/errors.js";
import type { Evaluation } from "../model/evaluation.js";
import type { Problem, Program } from "../model/transcript.js";
import { Budget, withinBudget } from "./budget.js";
import { holdsCold } from "./cold-check.js";
import { diagnose } from "./confirm.js";
import { Evidence } from "./evidence.js";
import { Oracle } from "./oracle.js";
import { outcomesOf } from "./outcomes.js";
import { Cases } from "./sampling.js";
import { Subject } from "./subject.js";

export interface Candidate {
  /** A fresh process for every run: this defines what the program does. */
  cold: Program;
  /** A faster way to run it, which must agree. */
  warm?: Program;
  /** How many runs it can take at once. */
  lanes?: number;
  /** When, by `Date.now()`, to stop running it and judge what has been seen. */
  deadline?: number;
  /** What is wrong in the source, by check id. */
  sourceFaults?: ReadonlyMap<string, Problem>;
}

/** Examines programs on one suite at one seed: runs the cases, diagnoses, and finds examples. */
export class Examiner {
  private readonly planned: Map<string, NamedCase[]>;

  private constructor(
    private readonly assignment: AnyAssignment,
    readonly cases: Cases,
    readonly oracle: Oracle,
  ) {
    const watched = new Set(looksOf(checksOf(assignment)).map((look) => look.group));
    const groups = Object.keys(assignment.groups).filter((group) => watched.has(group));
    this.planned = new Map(groups.map((group) => [group, cases.forClass(group)]));
  }

  static async create(suite: Suite, seed: number): Promise<Examiner> {
    const examiner = new Examiner(suite.assignment, new Cases(suite, seed), await Oracle.create(suite.assignment));
    await examiner.rejectUnknownAnswers();
    return examiner;
  }

  /** A misspelt answer is missing from every transcript alike, and so would pass every program. */
  private async rejectUnknownAnswers(): Promise<void> {
    for (const check of checksOf(this.assignment)) {
      for (const look of check.looks ?? []) {
        const cases = this.planned.get(look.group) ?? [];
        if (cases.length === 0 || (await this.oracle.everAnswers(cases, look))) continue;
        throw new UsageError(
          `The check ${check.id} looks at "${look.answer}", an answer that read never gives for the reference.`,
        );
      }
    }
  }

  async examine(candidate: Candidate): Promise<Evaluation> {
    const { warm, lanes = 1, sourceFaults = new Map<string, Problem>() } = candidate;
    const budget = new Budget(candidate.deadline);
    const [cold, program] = [budget.limit(candidate.cold), budget.limit(warm ?? candidate.cold)];
    const subject = await withinBudget(Subject.probe(this.assignment, program));
    const evidence = new Evidence(subject ?? new Subject(this.assignment, program, undefined));
    await this.gather(evidence, lanes);
    const judgement = await diagnose(
      this.assignment,
      {
        checks: new Map(checksOf(this.assignment).map((check) => [check.id, check])),
        itemOf: new Map(this.assignment.rubric.flatMap((item) => item.checks.map((check) => [check.id, item.id]))),
        mistakes: this.assignment.mistakes ?? [],
        oracle: this.oracle,
        evidence,
        classCases: new Set([...this.planned.values()].flat()),
        sourceFaults: new Set(sourceFaults.keys()),
      },
      this.cases,
    );
    const { evaluation, decisive } = await outcomesOf(judgement, this.cases, sourceFaults);
    const holds = !warm || (await withinBudget(holdsCold(judgement, decisive, cold)));
    if (budget.ranOut) return { ...evaluation, partial: true };
    if (holds) return evaluation;
    const again = await this.examine({ ...candidate, warm: undefined });
    return again.partial ? { ...evaluation, partial: true } : again;
  }

  private async gather(evidence: Evidence, lanes: number): Promise<void> {
    // Exploring takes longest, so it starts first.
    const explored = (group: string): number => Number(this.assignment.groups[group]?.explore !== undefined);
    const queue = [...this.planned].sort(([a], [b]) => explored(b) - explored(a));
    const work = async (): Promise<void> => {
      for (let next = queue.shift(); next; next = queue.shift()) {
        await evidence.gather(next[1]);
        await evidence.explore(next[0]);
      }
    };
    // Every lane is waited for, so that no run is still going when an error is passed on.
    const lanesDone = await Promise.allSettled(Array.from({ length: lanes }, work));
    for (const lane of lanesDone) if (lane.status === "rejected") throw lane.reason;
  }
}
