// A team hands in one submission, and all its members get its score but for those who are given their own.
import { idKey } from "../files/csv.js";
import { groupBy } from "../model/group-by.js";
import type { SubmissionResult } from "../model/results.js";
import type { Person } from "../model/submission.js";

/** A person, with every submission that lists them. */
export interface Member {
  person: Person;
  teams: SubmissionResult[];
}

export const memberPrefix = "member:";
export const teamPrefix = "team:";

export function isTeam({ student }: SubmissionResult): boolean {
  return (student.members?.length ?? 0) > 1;
}

/** What was handed in, without the members' own results. */
export function handedIn(submissions: SubmissionResult[]): SubmissionResult[] {
  return submissions.filter(({ member }) => !member);
}

export function membersIn(submissions: SubmissionResult[]): Member[] {
  const places = submissions.flatMap((team) => (team.student.members ?? []).map((person) => ({ person, team })));
  return [...groupBy(places, ({ person }) => person.id).values()].flatMap(([first, ...rest]) =>
    first ? { person: first.person, teams: [...new Set([first, ...rest].map(({ team }) => team))] } : [],
  );
}

/** The submission that a member's own result reports on: of several, the best. */
export function teamFor({ teams }: Member): SubmissionResult | undefined {
  return teams.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1))[0];
}

export function isCalled({ id, email }: Person, name: string): boolean {
  return idKey(id) === idKey(name) || email?.toLowerCase() === name.toLowerCase();
}

/** The members who get this result's score. */
export function sharersOf({ student, scoredApart = [] }: SubmissionResult): Person[] {
  return (student.members ?? []).filter(({ id }) => !scoredApart.includes(id));
}

/** The ids of all who get this result's score. */
export function scoredIdsOf(result: SubmissionResult): string[] {
  return result.student.members?.length ? sharersOf(result).map(({ id }) => id) : [result.id];
}

/** A team's submission has its first member's id. In what is published, a person's id never stands for a score that is not theirs. */
export function publishedIdOf({ id, member, scoredApart }: SubmissionResult): string {
  return member?.id ?? (scoredApart?.includes(id) ? teamPrefix + id : id);
}

export function publishedNameOf({ id, student, scoredApart }: SubmissionResult): string | undefined {
  return scoredApart?.includes(id) ? student.group : student.name;
}

/** A team's result, as one member's own. */
export function asMember(result: SubmissionResult, person: Person): SubmissionResult {
  return {
    ...result,
    id: memberPrefix + person.id,
    student: { ...result.student, name: person.name, members: [person] },
    member: { id: person.id, team: result.id },
  };
}
