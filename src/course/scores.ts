// Each student's score on one assignment.
import { gradebookScore, openReview } from "../6-class/settled.js";
import { memberPrefix } from "../6-class/teams.js";
import { fileNamesOf } from "../7-publish/formats/file-names.js";
import { titleOf } from "../7-publish/formats/remarks.js";
import { isSlip } from "../model/mend.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { type Authors, type Owned, resultsByStudent } from "./authors.js";
import type { Enrolled } from "./roster.js";
import type { Score } from "./term.js";

const nothing = { percent: null, slipDaysSpent: 0, mistakes: [], slips: [] };

export function percentOf(result: SubmissionResult): number | null {
  const score = gradebookScore(result);
  return score === null ? null : (100 * score) / (result.maxScore || 1);
}

function scoreOf(result: SubmissionResult, page?: string): Score {
  const { findings, checks, mend, slipDays, late } = result;
  const percent = percentOf(result);
  const costly = findings.filter(
    ({ id, cost }) => !isSlip(id) && (cost > 0 || checks.some((check) => check.explainedBy === id && check.cost > 0)),
  );
  return {
    state: percent === null ? "open" : "scored",
    percent,
    why: percent === null ? openReview(result).join("; ") || (result.reason ?? "it was not graded") : undefined,
    slipDaysSpent: slipDays?.spent ?? 0,
    late: late?.reason,
    mistakes: [...new Set(costly.map(titleOf))],
    slips: [...new Set(mend?.slips.flatMap(({ title, untested }) => (untested ? [] : title)))],
    page,
  };
}

/** Which of two submissions counts for a student is the instructor's to say, unless it makes no difference. */
export function doubtAbout(own: Owned[]): string | undefined {
  if (new Set(own.map(({ result }) => percentOf(result))).size < 2) return undefined;
  const [first] = own;
  const advice = first?.result.student.members
    ? `set the total of ${memberPrefix}${first.id} in overrides.csv`
    : "take one out of the download, or give both the same total";
  return `they are on more than one submission (${own.map(({ result }) => result.id).join(", ")}); ${advice}`;
}

/** What is known of students besides the results. */
export interface Besides {
  excused: Set<Enrolled>;
  given: Map<Enrolled, number>;
  /** Why someone who has no result may still have done the work. */
  notMissing(student: Enrolled): string | undefined;
}

export function scorerFor(
  results: Results,
  authors: Authors,
  { excused, given, notMissing }: Besides,
): (student: Enrolled) => Score {
  const pages = fileNamesOf(results);
  const ownedBy = resultsByStudent(results, authors);
  const suspects = new Map(
    authors.strangers.flatMap((stranger) => stranger.maybe.map((student) => [student, stranger])),
  );
  return (student) => {
    if (excused.has(student)) return { ...nothing, state: "excused" };
    const percent = given.get(student);
    if (percent !== undefined) return { ...nothing, state: "scored", percent };
    const own = ownedBy.get(student) ?? [];
    const [first] = own;
    if (first) {
      const [score, why] = [scoreOf(first.result, pages.get(first.result.id)), doubtAbout(own)];
      return why ? { ...score, state: "open", percent: null, why } : score;
    }
    const stranger = suspects.get(student);
    if (stranger) {
      const why = `the work of ${[stranger.id, stranger.name].filter(Boolean).join(", ")} may be theirs; say whose it is under aliases`;
      return { ...nothing, state: "open", why };
    }
    if (authors.byId.size === 0) return { ...nothing, state: "open", why: "no id in these results is on the roster" };
    const why = notMissing(student);
    return why ? { ...nothing, state: "open", why } : { ...nothing, state: "missing", percent: 0 };
  };
}
