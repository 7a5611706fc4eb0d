// The piles in which a class is dealt out to markers.

import { memberIdsOf } from "../6-class/allowances.js";
import { doubtsOf } from "../6-class/settled.js";
import { any, type Share } from "../6-class/shares.js";
import { handedIn } from "../6-class/teams.js";
import { totalItem } from "../model/decision.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { hashOf } from "../model/hash.js";
import type { Results } from "../model/results.js";
import { AuthorFinder } from "./authors.js";
import type { Roster } from "./roster.js";

type Piles = Omit<Share, "marker">[][];

/** Those who need a look go first, so that they are spread evenly too. The order is not the alphabet's, and differs by assignment. */
export function pilesByStudent({ submissions, assignment }: Results): Piles {
  return handedIn(submissions)
    .map((result) => ({
      id: result.id,
      key: `${Number(doubtsOf(result).length === 0)} ${hashOf([assignment, result.id])}`,
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ id }) => [{ student: id, item: any }]);
}

/** A team goes with its first member. One who has no section is a pile alone. */
export function pilesBySection(results: Results, roster: Roster): Piles {
  if (roster.students.every(({ section }) => section === ""))
    throw new UsageError(
      `${roster.table.name} has no column Section with anything in it. Add one, or deal by student.`,
    );
  const { byId } = new AuthorFinder(roster).authorsOf(results);
  const sections = groupBy(
    handedIn(results.submissions),
    (result) => memberIdsOf(result).flatMap((id) => byId.get(id) ?? [])[0]?.section || result,
  );
  return [...sections.values()].map((some) => some.map(({ id }) => ({ student: id, item: any })));
}

/** Each item that a person marks, and then all that needs a look. */
export function pilesByItem({ submissions }: Results): Piles {
  const manual = new Set(submissions.flatMap(({ items }) => items.flatMap(({ id, manual }) => (manual ? id : []))));
  if (manual.size === 0)
    throw new UsageError("This assignment has no item that a person marks. Deal it by student or by section.");
  return [...manual, totalItem].map((item) => [{ student: any, item }]);
}
