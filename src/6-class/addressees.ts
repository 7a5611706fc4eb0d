// Finds the students whom each decision is for.
import { idKey } from "../files/csv.js";
import { type Decision, mostPointsFor, totalItem } from "../model/decision.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import type { DecisionResult, Results, SubmissionResult } from "../model/results.js";
import { decisionsOf, hasLine, scoreIn, withoutDecisions, withRulings } from "./apply.js";
import type { Made } from "./journal.js";
import type { OverrideRow } from "./overrides-csv.js";
import { hasNumber } from "./precedence.js";
import { asMember, isCalled, isTeam, type Member, memberPrefix, membersIn, teamFor, teamPrefix } from "./teams.js";

const signedWords = "points with a plus sign may have been meant to be added";

function wholeTeamWords({ id, student }: SubmissionResult): string {
  const everyone = student.members?.map((person) => person.name ?? person.id).join(", ");
  return `${id} is the id of a team's submission, so this row counts for the whole team (${everyone}). Write ${memberPrefix}${id} for that student alone, or ${teamPrefix}${id} to confirm it.`;
}

export class Addressees {
  readonly warnings: string[] = [];
  /** Everyone whom the download lists as a member of a submission. */
  readonly members: Member[];
  private readonly wanted = new Map<string, DecisionResult[]>();
  private readonly byId: Map<string, SubmissionResult>;
  private readonly byKey: Map<string, SubmissionResult[]>;
  private readonly before: Map<string, SubmissionResult>;

  /** `earlier` are the results as last stored: the versions of the work that the instructor was looking at. */
  constructor(
    private readonly submissions: SubmissionResult[],
    private readonly earlier?: Results,
  ) {
    this.byId = new Map(submissions.map((result) => [result.id, result]));
    this.byKey = groupBy(submissions, ({ id }) => idKey(id));
    this.members = membersIn(submissions);
    this.before = new Map(earlier?.submissions.map((result) => [result.id, result]));
  }

  /** Saying of the present submission that its score stands confirms earlier decisions. Said of a group, it confirms only groups'. */
  decisionsFor(id: string): DecisionResult[] {
    const decisions = this.wanted.get(id) ?? [];
    const confirmed = decisions.flatMap(({ stands, stale, entry, scope }) =>
      stands && !stale && entry ? [scope, "group"] : [],
    );
    return decisions.map((each) => (each.stale && confirmed.includes(each.scope) ? { ...each, stale: false } : each));
  }

  addRow(row: OverrideRow): void {
    const { student, place, isSigned, ...decision } = row;
    if (isSigned) {
      this.warnings.push(
        `${place}: +${row.points} under points sets ${row.item} to ${row.points}, so the score is held. Leave out the sign, or to add that much, put it in a column called adjust.`,
      );
    }
    for (const owner of this.ownersOf(row)) {
      if (row.attempt && (owner.member || row.attempt !== (owner.attempt ?? 1))) {
        this.warnings.push(
          `${place}: ${owner.id} has no attempt ${row.attempt} to choose, so this override was not used.`,
        );
        continue;
      }
      const changesScore = (row.points ?? row.adjust) !== undefined;
      if (changesScore && !row.onCode && row.scope === "student") this.refuseIfRepeated(owner, row);
      if (owner.score === null && changesScore && (row.item !== totalItem || row.points === undefined) && !row.onCode) {
        this.warnings.push(
          `${place}: ${owner.id} was not graded, so only the item total can be set; this override was not used.`,
        );
      } else if (owner.score !== null || row.scope === "student" || row.scope === "group" || !changesScore) {
        const onCode = row.onCode && { line: row.onCode.line, file: row.onCode.file ?? owner.sources[0]?.path };
        if (onCode && !hasLine(owner, onCode))
          this.warnings.push(
            `${place}: the submission of ${owner.id} has no line ${onCode.line} in ${onCode.file ?? "any file"}.`,
          );
        this.add(owner, { ...decision, ...(onCode && { onCode }), ...(isSigned && { doubt: signedWords }) });
        if (row.scope === "student" && isTeam(owner) && idKey(owner.id) === idKey(student))
          this.warnings.push(`${place}: ${wholeTeamWords(owner)}`);
      }
    }
  }

  addMade({ student, fingerprint, group, ...decision }: Made): void {
    const [owner] = student.startsWith(memberPrefix) || this.byId.has(student) ? this.named(student) : [];
    const item = owner?.items.find(({ id }) => id === decision.item);
    const unused = (why: string): void => {
      this.warnings.push(`A decision for ${student} in the review app was not used, since ${why}.`);
    };
    if (!owner) unused("that student is not in the class");
    else if (!item && decision.item !== totalItem)
      unused(owner.score === null ? "the submission was not graded" : `there is no item ${decision.item}`);
    else if ((decision.points ?? 0) > mostPointsFor(item ?? { ...owner, id: totalItem }))
      unused(`${decision.item} is no longer worth ${decision.points} points`);
    else if (decision.attempt && decision.attempt !== (owner.attempt ?? 1))
      unused(`attempt ${decision.attempt} is not in the download, or overrides.csv chooses another`);
    else this.add(owner, decision, fingerprint);
  }

  /** A team or a member can be named in several ways, which the file alone does not show to be the same. */
  private refuseIfRepeated(owner: SubmissionResult, { item, place }: OverrideRow): void {
    if (!owner.member && !isTeam(owner)) return;
    const earlier = this.wanted.get(owner.id) ?? [];
    if (earlier.some((each) => each.item === item && each.scope === "student" && hasNumber(each)))
      throw new UsageError(
        `${place}: an earlier row already sets ${item} for ${owner.member ? "this member" : "this team"}. Keep one of the two.`,
      );
  }

  private add(owner: SubmissionResult, decision: Decision & Pick<DecisionResult, "doubt">, seen?: string): void {
    const earlier = this.before.get(owner.id) ?? (owner.member && this.before.get(owner.member.team));
    const keys = ["item", "points", "adjust", "comment", "scope", "entry", "attempt"] as const;
    const known = earlier && decisionsOf(earlier).find((each) => keys.every((key) => each[key] === decision[key]));
    // A row for a finding, a group or the class goes to whoever fits it now, so it is never out of date.
    // The choice of an attempt is made while another is on show, and is about the one that it names.
    const meant = decision.attempt ? known : decision.scope === "student" && (known ?? earlier);
    const fingerprint = (decision.attempt ? undefined : seen) ?? (meant || owner).fingerprint;
    const mend = earlier && decisionsOf(earlier).find((each) => each.mend)?.mend;
    const then = (): number =>
      (earlier && this.earlier && scoreIn(withRulings(withoutDecisions(earlier), this.earlier, mend), decision.item)) ??
      0;
    const lowers = known?.lowers ?? (decision.points === undefined || !earlier ? undefined : decision.points < then());
    const all = this.wanted.get(owner.id) ?? [];
    const meaning = known?.keepsOldMeaning && { keepsOldMeaning: true };
    const stale = fingerprint !== owner.fingerprint;
    this.wanted.set(owner.id, [...all, { ...decision, ...meaning, fingerprint, stale, lowers }]);
  }

  /** A submission's id stands for all who handed it in. Any other member's id stands for that member alone. */
  named(name: string): SubmissionResult[] {
    const exact = this.byId.get(name);
    const submissions = exact ? [exact] : this.byKey.get(idKey(name));
    if (submissions) return submissions;
    const prefix = [teamPrefix, memberPrefix].find((each) => name.toLowerCase().startsWith(each));
    const id = name.slice(prefix?.length).trim();
    const members = this.members.filter(({ person }) => isCalled(person, id));
    if (prefix === teamPrefix) return this.byKey.get(idKey(id)) ?? members.flatMap(({ teams }) => teams);
    return members.flatMap((member) => {
      const team = teamFor(member);
      return team && (isTeam(team) || member.teams.length > 1) ? asMember(team, member.person) : (team ?? []);
    });
  }

  private ownersOf({ scope, student, place }: OverrideRow): SubmissionResult[] {
    if (scope === "class") return this.submissions;
    const owners = {
      student: () => this.named(student),
      group: () => this.submissions.filter(({ signature }) => signature === student),
      finding: () => this.submissions.filter(({ findings }) => findings.some(({ id }) => idKey(id) === idKey(student))),
    }[scope]();
    const isAmbiguous = scope === "student" && owners.length > 1;
    if (owners.length > 0 && !isAmbiguous) return owners;
    const nobody = {
      student: "there is no student",
      group: "nobody is in the group",
      finding: "nobody has the finding",
    };
    this.warnings.push(
      `${place}: ${isAmbiguous ? "more than one student fits" : nobody[scope]} ${student}, so this override was not used.${scope === "student" && !isAmbiguous ? " Take the id from the first column of grades.csv. If they handed in nothing, give their score under scores in the course file." : ""}`,
    );
    return [];
  }
}
