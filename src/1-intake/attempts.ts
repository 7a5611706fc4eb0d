// One student's entries of a download, as the attempts that they belong to.
import { groupBy } from "../model/group-by.js";
import type { Student } from "../model/submission.js";
import { type Delivery, type Entry, withPath } from "./entry.js";
import type { Claim } from "./layouts/layout.js";
import { holdsCode } from "./notebooks.js";

export interface Claimed {
  entry: Entry;
  claim: Claim;
}

function entriesOf(attempt: Claimed[]): Entry[] {
  return attempt.flatMap(({ entry, claim: { path, unreadable = entry.unreadable } }) =>
    path || unreadable ? { ...withPath(entry, path), ...(unreadable && { unreadable }) } : [],
  );
}

export function deliveryOf(id: string, claimed: Claimed[]): Delivery {
  // The times of one download are all written alike, so they sort as text.
  const byTime = [...groupBy(claimed, ({ claim }) => claim.student.submittedAt ?? "")];
  const earlier = byTime.sort(([a], [b]) => (a < b ? -1 : 1));
  const [, latest = []] = earlier.pop() ?? [];
  // Canvas names returned feedback after the file whose id it carries, and text opens better as a source than as a PDF.
  const sourcesFirst = latest.toSorted((a, b) => Number(holdsCode(b.claim.path)) - Number(holdsCode(a.claim.path)));
  const student: Student = Object.assign({}, ...sourcesFirst.map(({ claim }) => claim.student).reverse());
  return {
    id,
    student,
    entries: entriesOf(latest),
    // Whichever attempt counts, it counts for the team as that was at the end.
    earlier: earlier.map(([time, attempt]) => ({
      student: { ...student, submittedAt: time || undefined },
      entries: entriesOf(attempt),
    })),
  };
}
