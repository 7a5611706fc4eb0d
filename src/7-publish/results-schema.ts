import * as z from "zod";
import { scopes } from "../model/decision.js";
import { followUpStates } from "../model/follow-up.js";
import { slipIds } from "../model/mend.js";
import type { StoredResults, SubmissionResult } from "../model/results.js";
import { isZoneName } from "../model/zones.js";

const text = z.string();
const status = z.enum(["graded", "build-failed", "not-graded"]);
const sandbox = z.enum(["bubblewrap", "namespaces", "landlock", "user", "none"]);
const score = z.number().nullable();
const inCell = { number: z.number(), inScript: z.boolean().optional() };
const cell = z
  .object({ ...inCell, line: z.number() })
  .meta({ id: "cell" })
  .optional();
const problem = z
  .object({
    message: text,
    file: text.optional(),
    line: z.number().optional(),
    cell,
    cause: text.optional(),
    error: text.optional(),
    values: z.array(text).optional(),
    misspelt: z.object({ written: text, meant: text }).optional(),
  })
  .meta({ id: "problem" });
const side = z.union([text, z.array(z.array(text))]);

const example = z
  .object({
    case: text,
    files: z.record(text, text),
    command: z.array(text).optional(),
    driver: z.object({ name: text, text }).optional(),
    calls: z.array(text).optional(),
    notStarted: z.boolean().optional(),
    input: z.array(text),
    typed: z.array(text).optional(),
    endedAfter: z.number().optional(),
    unanswered: text.optional(),
    alsoShows: z.array(text).optional(),
    expected: text,
    actual: text,
    stderr: text.optional(),
    difference: z.object({
      label: text,
      expected: side,
      actual: side,
      exact: z.boolean().optional(),
      quote: text.optional(),
      expectedLines: z.array(text).optional(),
      actualLines: z.array(text).optional(),
      inForm: text.optional(),
      kind: z.enum(["unread", "described"]).optional(),
    }),
    dialog: z.array(z.object({ typed: text.optional(), printed: text })),
    problem: problem.optional(),
    hidden: z.boolean().optional(),
  })
  .meta({ id: "example" });

const shown = { example: example.optional(), detail: problem.optional() };
const item = z
  .object({
    id: text,
    title: text,
    score: z.number(),
    maxScore: z.number(),
    manual: z.enum(["unmarked", "marked"]).optional(),
    cut: z.number().optional(),
  })
  .meta({ id: "item" });

const verdict = z
  .enum([
    "passed",
    "wrong-output",
    "crashed",
    "timed-out",
    "output-limit",
    "memory-limit",
    "still-waiting",
    "skipped",
    "grader-error",
  ])
  .meta({ id: "verdict" });
const findings = z
  .array(
    z.object({
      id: text,
      title: text.optional(),
      item: text,
      cost: z.number(),
      otherItems: z.array(text).optional(),
      message: text,
      ...shown,
    }),
  )
  .meta({ id: "findings" });
const checks = z
  .array(
    z.object({
      id: text,
      item: text,
      title: text,
      cost: z.number(),
      explainedBy: text.optional(),
      earned: z.number().optional(),
      waitsFor: text.optional(),
      hidden: z.boolean().optional(),
      notStarted: z.boolean().optional(),
      ...shown,
      verdict,
    }),
  )
  .meta({ id: "checks" });
const hints = z
  .array(
    z.object({
      file: text,
      line: z.number(),
      cell,
      message: text,
      kind: z.enum(["edit", "warning", "crash", "text", "pitfall"]),
      edit: text.optional(),
      slip: text.optional(),
      hidden: z.boolean().optional(),
    }),
  )
  .meta({ id: "hints" });

const decided = z.object({
  item: text,
  points: z.number().optional(),
  adjust: z.number().optional(),
  stands: z.boolean().optional(),
  mend: z.enum(["accept", "refuse"]).optional(),
  attempt: z.number().optional(),
  afterLateness: z.boolean().optional(),
  excludes: z.array(text).optional(),
  comment: text,
  marker: text.optional(),
  onCode: z.object({ file: text, line: z.number() }).partial().optional(),
  scope: z.enum(scopes),
  entry: text.optional(),
  reuses: text.optional(),
});
const decision = decided.extend({
  fingerprint: text,
  stale: z.boolean(),
  lowers: z.boolean().optional(),
  doubt: text.optional(),
  ofTeam: z.boolean().optional(),
  keepsOldMeaning: z.boolean().optional(),
});

const outcome = z.object({
  id: text,
  verdict,
  explainedBy: text.optional(),
  accounts: z.array(z.array(text)).optional(),
});
const outcomes = z.object({ checks: z.array(outcome), findings: z.array(text) });

const slip = z.object({
  finding: z.enum(slipIds),
  title: text,
  diff: z.array(z.object({ file: text, line: z.number(), before: text, after: text })),
  hidden: z.boolean().optional(),
  untested: z.boolean().optional(),
  onTestsAlone: z.boolean().optional(),
  isRepeated: z.boolean().optional(),
});
const mend = z
  .object({ before: z.number(), after: z.number(), counts: z.boolean(), slips: z.array(slip) })
  .meta({ id: "mend" });
const verdicts = z
  .object({
    checks: z.array(outcome.extend({ ...shown, earned: z.number().optional(), waitsFor: text.optional() })),
    findings: z.array(
      z.object({ id: text, title: text.optional(), message: text.optional(), example: example.optional() }),
    ),
  })
  .meta({ id: "verdicts" });

const named = { id: text, title: text.optional(), message: text, cost: z.number().optional() };
const scoring = z.object({
  rubric: z.array(
    z.object({
      id: text,
      title: text,
      points: z.number(),
      allOrNothing: z.boolean().optional(),
      checks: z.array(
        z.object({
          id: text,
          title: text,
          weight: z.number().optional(),
          isRule: z.boolean().optional(),
          finding: z.object(named).optional(),
        }),
      ),
    }),
  ),
  mistakes: z.array(z.object({ ...named, item: text })).optional(),
  costs: z.record(text, z.number()).optional(),
});

const passage = z.object({ file: text, from: z.number(), to: z.number() }).meta({ id: "passage" });
const similarPair = z.object({
  a: text,
  b: text,
  score: z.number(),
  matches: z.array(z.object({ a: passage, b: passage })),
});

const state = z.enum(followUpStates);
const followUp = z.object({
  id: text,
  about: z.enum(["regrade", "similarity"]),
  students: z.array(text),
  note: text,
  at: text,
  marker: text.optional(),
  scoreThen: z.number().optional(),
  state,
  answers: z.array(z.object({ state, answer: text, marker: text.optional() })),
});
const allowance = z
  .object({ slipDays: z.number(), extraDays: z.number(), until: text, excused: z.boolean() })
  .partial()
  .extend({ id: text });

const oneAttempt = z.object({
  id: text,
  status,
  score,
  maxScore: z.number(),
  finalScore: score,
  reason: text.optional(),
  graderFault: z.boolean().optional(),
  missingLibrary: text.optional(),
  problem: problem.optional(),
  items: z.array(item),
  findings,
  checks,
  hints: hints.optional(),
  mend: mend.optional(),
  verdicts: z.object({ handedIn: verdicts, mended: verdicts, heldUnlessMended: text.optional() }).optional(),
  review: z.array(text),
  unanswered: text.optional(),
  held: text.optional(),
  notes: z.array(text),
  language: z.string().optional(),
  student: z
    .object({
      name: text,
      group: text,
      submittedAt: text,
      dueAt: text,
      hasExtension: z.boolean(),
      late: z.boolean(),
      feedbackName: text,
      members: z.array(z.object({ id: text, name: text.optional(), email: text.optional() })),
    })
    .partial(),
  member: z.object({ id: text, team: text }).optional(),
  scoredApart: z.array(text).optional(),
  sources: z.array(
    z.object({ path: text, text, cells: z.array(z.object({ ...inCell, firstLine: z.number() })).optional() }),
  ),
  fingerprint: text,
  signature: text.optional(),
  sandbox: sandbox.optional(),
  outcomes: outcomes.optional(),
  decisions: z.array(decision).optional(),
  overrides: z
    .array(z.object({ item: text, points: z.number(), comment: text, fingerprint: text, stale: z.boolean() }))
    .optional(),
  automatic: z
    .object({ findings, checks, hints, mend, review: z.array(text), unanswered: text, held: text })
    .partial()
    .extend({ status, score, items: z.array(item) })
    .optional(),
  attempt: z.number().optional(),
  late: z.object({ penalty: z.number(), reason: text }).optional(),
});

const submission = oneAttempt.extend({
  disputes: z.array(z.array(decided)).optional(),
  attempts: z
    .array(z.object({ number: z.number(), submittedAt: text.optional(), score, finalScore: score }))
    .optional(),
  otherAttempts: z.array(oneAttempt).optional(),
  excused: z.boolean().optional(),
  slipDays: z.object({ spent: z.number(), left: z.number().optional() }).optional(),
});

/** Compiled, since a course has tens of thousands to check. */
export const submissionSchema: z.ZodType<SubmissionResult> = z.compile(submission);

const latePolicy = z
  .object({
    due: text.optional(),
    zone: text.refine(isZoneName, "expected a time zone such as America/New_York").optional(),
    percentPerDay: z.number(),
    maxPercent: z.number(),
    graceMinutes: z.number(),
    extensions: z.record(text, text),
  })
  .optional();
const canvas = z
  .object({ address: text, due: text.optional(), excused: z.array(text), scored: z.array(text) })
  .optional();

export const dueDateSchema: z.ZodType<Pick<StoredResults, "latePolicy" | "canvas">> = z.object({ latePolicy, canvas });

/** The format of results.json. The JSON Schema in schemas/ is made from it. */
export const resultsSchema: z.ZodType<StoredResults> = z.object({
  format: z.literal(1),
  version: text,
  command: z.enum(["grade", "check"]).optional(),
  assignment: text,
  rubricId: text.optional(),
  title: text,
  seed: z.number(),
  sandbox,
  replayCommand: text,
  platform: z.enum([
    "canvas",
    "moodle",
    "moodle-vpl",
    "blackboard",
    "brightspace",
    "gradescope",
    "repositories",
    "folder",
  ]),
  estimate: z.object({ checksLeftOut: z.number() }).optional(),
  leftToMark: z.array(z.object({ id: text, title: text, maxScore: z.number() })).optional(),
  scoring: scoring.optional(),
  proof: z.array(text).optional(),
  made: z.array(text).optional(),
  question: z
    .object({ tests: z.array(text), students: z.array(text), agreeing: z.number(), disagreeing: z.number() })
    .optional(),
  rulings: z.array(z.object({ check: text, action: z.enum(["drop", "credit"]), comment: text })).optional(),
  journal: z
    .object({
      entries: z.array(text),
      tests: z.array(text),
      markers: z.array(z.object({ marker: text, entries: z.array(text) })).optional(),
    })
    .optional(),
  similar: z.array(similarPair).optional(),
  latePolicy,
  attemptRule: z.enum(["best", "latest"]).optional(),
  canvas,
  allowances: z.array(allowance).optional(),
  markers: z
    .array(z.object({ marker: text.optional(), item: text, students: z.number(), mean: z.number() }))
    .optional(),
  followUps: z.array(followUp).optional(),
  submissions: z.array(submission),
  ignored: z.array(z.object({ path: text, reason: text })),
});
