// Reads stored results. This is the only place that knows what earlier releases left out of them.
import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import iconv from "iconv-lite";
import type { ZodType } from "zod";
import { fieldsOf } from "../files/fields.js";
import { readIfThere } from "../files/read.js";
import { decodeFile, textOfFile } from "../files/text.js";
import { totalItem } from "../model/decision.js";
import { codeOf, UsageError } from "../model/errors.js";
import { megabyte } from "../model/limits.js";
import type { DecisionResult, Results, StoredResults, SubmissionResult } from "../model/results.js";
import { rubricIdOfItems } from "./clashes.js";
import { Shelf } from "./shelf.js";

/** Reading a file whole is ten times as fast as reading it in pieces, and takes five times its size in memory. */
const mostReadWhole = 48 * megabyte;

/** It gets each submission as soon as that is read, and returns what is to stand in its place. */
type Keeper = (submission: unknown, at: number) => unknown;

function readWhole(file: string, keep: Keeper): unknown {
  const bytes = readIfThere(file);
  if (!bytes) throw new UsageError(`There is no results file at ${file}.`);
  const data = fieldsOf(JSON.parse(textOfFile(bytes)));
  return Array.isArray(data.submissions) ? { ...data, submissions: data.submissions.map(keep) } : data;
}

/** gridgrade writes UTF-8, and PowerShell turns what `grade --json` prints into UTF-16. */
function encodingOf(file: string): string {
  const [start, handle] = [Buffer.alloc(64), openSync(file, "r")];
  readSync(handle, start);
  closeSync(handle);
  return decodeFile(start).encoding === "UTF-16" ? "UTF-16" : "UTF-8";
}

async function readInPieces(file: string, keep: Keeper): Promise<unknown> {
  const [{ parser }, { default: Assembler }] = await Promise.all([
    import("stream-json/parser.js"),
    import("stream-json/assembler.js"),
  ]);
  const assembler = new Assembler();
  const tokens = parser.asStream({ streamValues: false });
  await pipeline(createReadStream(file), iconv.decodeStream(encodingOf(file)), tokens, async (source) => {
    for await (const token of source) {
      const { current } = assembler.consume(token);
      const endsSubmission = token.name === "endObject" && assembler.depth === 2 && assembler.path[0] === "submissions";
      if (endsSubmission && Array.isArray(current)) current.push(keep(current.pop(), current.length));
    }
  });
  return assembler.current;
}

/** What stands before the submissions, which is all that is needed to put a course's assignments in order. */
export async function readDueDate(file: string): Promise<Pick<Results, "latePolicy" | "canvas">> {
  const [{ parser }, { default: Assembler }, { dueDateSchema }] = await Promise.all([
    import("stream-json/parser.js"),
    import("stream-json/assembler.js"),
    import("./results-schema.js"),
  ]);
  const assembler = new Assembler();
  const tokens = parser.asStream({ streamValues: false });
  // It ends in an error as it stops early. A damaged file is reported when it is read whole.
  await pipeline(createReadStream(file), iconv.decodeStream(encodingOf(file)), tokens, async (source) => {
    for await (const token of source) if (assembler.consume(token).depth === 1 && token.value === "submissions") break;
  }).catch(() => {});
  return dueDateSchema.safeParse(assembler.current).data ?? {};
}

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
    data = fieldsOf(await (isLarge ? readInPieces : readWhole)(file, keep));
  } catch (error) {
    if (error instanceof UsageError || codeOf(error)) throw error;
    throw new UsageError(`${file} is not JSON; it should be the results.json that gridgrade grade wrote.`);
  }
  const { format, submissions } = data;
  if (typeof format === "number" && format > 1)
    throw new UsageError(`${file} has format ${format}, which needs a newer gridgrade.`);
  const areChecked = Array.isArray(submissions) && submissions.length === kept;
  const problem = faultIn(resultsSchema, areChecked ? { ...data, submissions: [] } : data) ?? fault;
  if (problem) throw new UsageError(`${file} is not a gridgrade results file: ${problem}.`);
  return upgraded(data as StoredResults);
}
