// Finds the submission that belongs to each row of a gradebook.
import { gradebookScore } from "../../../6-class/settled.js";
import { memberPrefix, scoredIdsOf } from "../../../6-class/teams.js";
import { type CsvRow, idKey } from "../../../files/csv.js";
import { groupBy } from "../../../model/group-by.js";
import type { SubmissionResult } from "../../../model/results.js";
import { namesAgree, teamKey } from "./names.js";

/** What a gradebook says about who a row is. */
export interface Listed {
  row: CsvRow;
  /** From the surest to the least sure. */
  ids: string[];
  /** Each way in which a download could name this student. Empty if the gradebook gives no name. */
  names: string[];
  team?: string;
}

/** A row's submission, or why the one that seems to be its own cannot be trusted to be. */
export type Owner = { result: SubmissionResult } | { doubt: string };

export function teamOf({ student }: SubmissionResult): string {
  return teamKey(student.group ?? student.name ?? "");
}

function byTeam(submissions: SubmissionResult[], students: Listed[]): Map<CsvRow, Owner> {
  const owners = new Map<CsvRow, Owner>();
  const handedIn = groupBy(submissions, teamOf);
  for (const [key, members] of groupBy(students, ({ team = "" }) => teamKey(team))) {
    const [result, another] = (key && handedIn.get(key)) || [];
    if (!result) continue;
    const isAmbiguous = another !== undefined || new Set(members.map(({ team }) => team)).size > 1;
    for (const { row, team } of members)
      owners.set(row, isAmbiguous ? { doubt: `more than one group has a name like "${team}"` } : { result });
  }
  return owners;
}

function nameFor(id: string, { student }: SubmissionResult): string | undefined {
  const member = student.members?.find((each) => each.id === id);
  return member ? member.name : student.name;
}

interface Claim {
  row: CsvRow;
  id: string;
  result: SubmissionResult;
}

/** Which of two submissions counts for a student is the instructor's to say, unless it makes no difference. */
function ownerAmong(first: Claim, rest: Claim[]): Owner {
  if (rest.every(({ result }) => gradebookScore(result) === gradebookScore(first.result)))
    return { result: first.result };
  const scores = [first, ...rest].map(({ result }) => `${result.id} has ${gradebookScore(result) ?? "no score yet"}`);
  const advice = first.result.student.members ? `; in overrides.csv, set the total of ${memberPrefix}${first.id}` : "";
  return { doubt: `they are on more than one submission (${scores.join(", ")}${advice})` };
}

function byId(submissions: SubmissionResult[], students: Listed[]): Map<CsvRow, Owner> {
  const owners = new Map<CsvRow, Owner>();
  const claims: Claim[] = [];
  const indexes = (students[0]?.ids ?? []).map((_, kind) => groupBy(students, ({ ids }) => idKey(ids[kind] ?? "")));
  for (const result of submissions) {
    for (const id of new Set(scoredIdsOf(result))) {
      const name = nameFor(id, result);
      // An id matches by the surest kind that has it, so that one student's login is never taken for another's number.
      for (const { row, names } of indexes.map((index) => index.get(idKey(id))).find((found) => found) ?? []) {
        const agrees = !name || names.length === 0 || names.some((each) => namesAgree(each, name));
        if (agrees) claims.push({ row, id, result });
        else owners.set(row, { doubt: `the download has the name "${name}" for the id ${id}` });
      }
    }
  }
  for (const [row, [first, ...rest]] of groupBy(claims, (claim) => claim.row))
    if (first) owners.set(row, ownerAmong(first, rest));
  return owners;
}

/** In Moodle's group work a folder's number is its group's, and equals a student's only by chance. */
export function ownersOf(submissions: SubmissionResult[], students: Listed[]): Map<CsvRow, Owner> {
  const teams = byTeam(submissions, students);
  return teams.size > 0 ? teams : byId(submissions, students);
}
