// Each attempt is graded as a submission of its own, and the class stage then chooses the one that counts.
import type { Download } from "../1-intake/download.js";
import type { Delivery } from "../1-intake/entry.js";
import { groupBy } from "../model/group-by.js";
import type { IgnoredEntry, Results, SubmissionResult } from "../model/results.js";

/** It has a number only where the student made several. */
export type Attempt = Omit<Delivery, "earlier"> & Pick<SubmissionResult, "attempt">;

/** Where the latest counts, a few before it are graded so that a marker can choose one. Some platforms keep every save. */
const gradedUnderLatest = 4;

export function attemptsIn(
  download: Download,
  rule: Results["attemptRule"],
): { attempts: Attempt[]; ignored: IgnoredEntry[] } {
  const ignored = [...download.ignored];
  const attempts = download.deliveries.flatMap(({ earlier = [], ...latest }): Attempt[] => {
    if (earlier.length === 0) return [latest];
    const all = [...earlier, latest].map((each, at) => ({ ...each, id: latest.id, attempt: at + 1 }));
    const passedOver = rule === "latest" ? Math.max(0, all.length - gradedUnderLatest) : 0;
    if (passedOver > 0) ignored.push({ path: latest.id, reason: `the attempts before number ${passedOver + 1}` });
    return all.slice(passedOver);
  });
  return { attempts, ignored };
}

/** One result for each student, with the others of their attempts inside it. */
export function joined(attempts: SubmissionResult[]): SubmissionResult[] {
  return [...groupBy(attempts, ({ id }) => id).values()].flatMap(([first, ...otherAttempts]) =>
    first && otherAttempts.length > 0 ? { ...first, otherAttempts } : (first ?? []),
  );
}
