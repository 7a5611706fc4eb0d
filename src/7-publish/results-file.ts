// Reads stored results. This is the only place that knows what earlier releases left out of them.
import { statSync } from "node:fs";
import type { ZodType } from "zod";
import { fieldsOf } from "../files/fields.js";
import { totalItem } from "../model/decision.js";
import { codeOf, UsageError } from "../model/errors.js";
import type { DecisionResult, Results, StoredResults, SubmissionResult } from "../model/results.js";
import { rubricIdOfItems } from "./clashes.js";
import { type Keeper, mostReadWhole, readHead, readSubmissions } from "./results-text.js";
import { Shelf } from "./shelf.js";

const withNoRuns = {
  findings: [],
  checks: [],
  sources: [],
  verdicts: undefined,
  automatic: undefined,
  otherAttempts: undefined,
};

function faultIn(schema: ZodType, data: unknown, path: (string | number)[] = []): string | undefined {
  const [issue] = schema.safeParse(data).error?.issues ?? [];
  return issue && `at ${[...path, ...issue.path].join(".") || "its top"}, ${issue.message}`;
}

/** The first release had no decisions but those that set a student's points. */
function withDecisionList(submission: SubmissionResult): SubmissionResult {
  const { decisions, overrides } = submission;
  if (decisions || !overrides) return submission;
  return { ...submission, decisions: overrides.map((override) => ({ ...override, scope: "student" })) };
}

/**
 * In the first two releases, no late penalty was taken from a total in a student's own row, and a bonus stopped at the
 * maximum. A decision whose score rests on that keeps its meaning.
 */
function withMeaningsKept(submission: SubmissionResult, { attemptRule, latePolicy }: StoredResults): SubmissionResult {
  const restsOnIt = ({ item, points, adjust = 0, scope, entry }: DecisionResult): boolean =>
    points === undefined
      ? adjust > 0 && submission.score === submission.maxScore
      : latePolicy !== undefined && item === totalItem && scope === "student" && !entry;
  if (attemptRule || !submission.decisions?.some(restsOnIt)) return submission;
  const decisions = submission.decisions.map((each) => (restsOnIt(each) ? { ...each, keepsOldMeaning: true } : each));
  return { ...submission, decisions };
}

/** The second release did not note what it took from the journal, and any of its rulings may be from there. */
function journalShownBy({ submissions, rulings = [] }: StoredResults): Results["journal"] {
  const decisions = submissions.flatMap((each) => each.decisions ?? []);
  const entries = [...new Set(decisions.flatMap(({ entry, reuses }) => [entry ?? [], reuses ?? []].flat()))];
  return { entries, tests: rulings.map(({ check }) => check) };
}

/** The first release named neither its command nor its rubric. `check` writes one submission, from no download. */
function upgraded(stored: StoredResults): Results {
  const submissions = stored.submissions.map(withDecisionList).map((each) => withMeaningsKept(each, stored));
  const items = submissions.map((each) => (each.automatic ?? each).items).find(({ length }) => length > 0);
  return {
    ...stored,
    command: stored.command ?? (submissions.length > 1 || stored.platform !== "folder" ? "grade" : "check"),
    rubricId: stored.rubricId ?? rubricIdOfItems(items ?? []),
    attemptRule: stored.attemptRule ?? "latest",
    journal: stored.journal ?? journalShownBy(stored),
    submissions,
  };
}

/** `grade` puts these before the submissions. Where a script may have moved them, `isNeeded` has the whole file read. */
export async function readDueDate(file: string, isNeeded: boolean): Promise<Pick<Results, "latePolicy" | "canvas">> {
  const { dueDateSchema } = await import("./results-schema.js");
  // A damaged file is reported when it is read whole.
  const head = dueDateSchema.safeParse(await readHead(file).catch(() => undefined)).data ?? {};
  return head.latePolicy || !isNeeded ? head : readResults(file, { keep: (each) => ({ ...each, ...withNoRuns }) });
}

/** Reads stored results in today's form, and checks them against the format. Fields that a later release adds are kept. */
export async function readResults(
  file: string,
  shelf: Pick<Shelf, "keep"> = new Shelf(),
  mostWhole: number = mostReadWhole,
): Promise<Results> {
  const { resultsSchema, submissionSchema } = await import("./results-schema.js");
  let [fault, kept]: [string | undefined, number] = [undefined, 0];
  const keep: Keeper = (submission, at) => {
    fault ??= faultIn(submissionSchema, submission, ["submissions", at]);
    kept++;
    return fault ? undefined : shelf.keep(submission as SubmissionResult);
  };
  const isLarge = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > mostWhole;
  let data: Record<string, unknown>;
  try {
    data = fieldsOf(await readSubmissions(file, keep, isLarge));
  } catch (error) {
    if (error instanceof UsageError || codeOf(error)) throw error;
    throw new UsageError(`${file} is not JSON; it should be the results.json that gridgrade grade wrote.`);
  }
  const { format, submissions } = data;
  if (typeof format === "number" && format > 1)
    throw new UsageError(`${file} has format ${format}, which needs a newer gridgrade. Install one.`);
  const areChecked = Array.isArray(submissions) && submissions.length === kept;
  const problem = faultIn(resultsSchema, areChecked ? { ...data, submissions: [] } : data) ?? fault;
  if (problem)
    throw new UsageError(`${file} is not a gridgrade results file: ${problem}. Grade again to make a new one.`);
  return upgraded(data as StoredResults);
}
