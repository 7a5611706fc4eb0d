// What the course allows each student, as `term` last worked it out for this assignment.
import { groupBy } from "../model/group-by.js";
import type { Allowance, Results, SubmissionResult } from "../model/results.js";
import { listed } from "../model/words.js";

/** The allowances of all who handed a submission in. */
export interface Leeway {
  until: string[];
  extraDays: number;
  /** One number for each member who has slip days to count. */
  slipDays: number[];
}

export const noLeeway: Leeway = { until: [], extraDays: 0, slipDays: [] };

export function memberIdsOf({ id, student }: SubmissionResult): string[] {
  return student.members?.length ? student.members.map((member) => member.id) : [id];
}

export class Allowances {
  private readonly byId: Map<string, Allowance[]>;
  private readonly excusedInCanvas: Set<string>;

  constructor({ allowances, canvas }: Results) {
    this.byId = groupBy(allowances ?? [], ({ id }) => id);
    this.excusedInCanvas = new Set(canvas?.excused);
  }

  excuses(result: SubmissionResult): boolean {
    return memberIdsOf(result).every(
      (id) => this.excusedInCanvas.has(id) || this.byId.get(id)?.every(({ excused }) => excused),
    );
  }

  /** A team has the longest extension of any member, and each member spends slip days of their own. */
  leewayOf(result: SubmissionResult, spenders: string[] = memberIdsOf(result)): Leeway {
    const all = memberIdsOf(result).flatMap((id) => this.byId.get(id) ?? []);
    return {
      until: all.flatMap(({ until }) => until ?? []),
      extraDays: Math.max(0, ...all.map(({ extraDays = 0 }) => extraDays)),
      slipDays: spenders.flatMap((id) => this.byId.get(id) ?? []).flatMap(({ slipDays }) => slipDays ?? []),
    };
  }

  /** Late work that has come in since the course was totalled. */
  warningsFor(submissions: SubmissionResult[]): string[] {
    const unknown = submissions.filter((each) => each.late && !memberIdsOf(each).some((id) => this.byId.has(id)));
    return this.byId.size > 0 && unknown.length > 0
      ? [
          `The course's slip days and extensions are not counted for ${listed(unknown.map(({ id }) => id))}. Run gridgrade term again.`,
        ]
      : [];
  }
}
