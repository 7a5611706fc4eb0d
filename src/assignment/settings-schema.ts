import * as z from "zod";
import { hasTolerance } from "../compare/numbers.js";
import { keys, time } from "../files/yaml-schema.js";
import { comparisonModes, isLoose } from "../model/case.js";
import { languageIds } from "../model/language.js";
import { isZoneName } from "../model/zones.js";

const points = z.number().min(0).multipleOf(0.01);
const positive = z.number().positive();
const names = z.array(z.string().min(1));
const language = z.enum(languageIds);
const path = z.string().min(1);
const fileName = path.regex(/^(?![/\\]|.*\.\.)/, "expected a name within the working directory");

const takeTolerance = ["tokens", "numbers", "default", "lines", "ignore-prompts", "transcript"];

const comparison = z.union([
  z.enum(comparisonModes).exclude(["checker"]),
  keys({
    mode: z.enum(comparisonModes),
    ignoreCase: z.boolean().optional(),
    anyOrder: z
      .boolean()
      .optional()
      .describe("Lines may come in any order; words under tokens, numbers under numbers."),
    absoluteTolerance: z.number().min(0).optional(),
    relativeTolerance: z.number().min(0).optional(),
    trim: z.boolean().optional().describe("For exact: white space at the very start and end is free."),
    program: path.optional().describe("For checker: a file or folder, in Kattis's convention."),
    function: path.optional().describe("For checker: a TypeScript file whose default export judges."),
    args: z.array(z.string()).optional().describe("For checker: its program's further arguments."),
  })
    .refine((given) => takeTolerance.includes(given.mode) || !hasTolerance(given), {
      path: ["mode"],
      error: `expected a mode that takes a tolerance: ${takeTolerance.join(", ")}`,
    })
    .refine((given) => !(given.anyOrder && isLoose(given)), {
      path: ["anyOrder"],
      error: "expected a mode that compares whole outputs, and not contains, pattern or checker",
    })
    .refine((given) => [given.program, given.function].filter(Boolean).length === Number(given.mode === "checker"), {
      path: ["mode"],
      error: "expected checker with either a program or a function, or another mode with neither",
    }),
]);

const caseSettings = keys({
  title: z.string().optional(),
  program: path.optional().describe("Which of a student's programs is started, without its extension."),
  driver: z
    .union([path, names.min(1)])
    .optional()
    .describe("Your program in the case's folder, which uses the student's code. Several are for several languages."),
  args: z.array(z.string()).optional(),
  exitStatus: z.int().min(0).max(255).optional(),
  stderr: fileName.optional().describe("The file in the case's folder that holds the expected standard error."),
  writes: z
    .record(fileName, fileName)
    .optional()
    .describe("For each file that the program must write, the one in the case's folder that holds its content."),
  compare: comparison.optional(),
});

const constructs = z.array(
  z.union([z.enum(["loops", "recursion"]), keys({ function: path }), keys({ call: path })], {
    error: "expected loops, recursion, { function: NAME } or { call: NAME }",
  }),
);

const command = z
  .array(
    z
      .string({ error: 'expected text; a word such as "{main}" needs its quotation marks' })
      .regex(/^(?!\{(?!main\}|files\})\w+\}$)/, "expected {main} or {files}, since nothing else is filled in")
      .regex(/^(?!.+\{files\}|\{files\}.)/, "expected {files} as a word by itself"),
    { error: 'expected a list of words such as [perl, "{main}"], since no shell reads it' },
  )
  .refine(
    ([program = ""]) => /^(\/.+|[A-Z]:.+|[^\s~]+)$/.test(program) && program !== "{files}",
    "expected the name or the full path of a program, and then each argument as a word of its own",
  );
const namePattern = path.regex(
  /^[^/\\?[\]{},\s]+$/,
  'expected a pattern for a file\'s name with no other sign than *, such as "*.pl", or a list of them',
);

const commands = keys({
  files: z
    .union([namePattern, z.array(namePattern).min(1)])
    .describe("The names of its source files. * stands for any text."),
  build: command.optional().describe("Run once, in the folder of the main file."),
  run: command.describe("Run for each case. {main} is the main file, and {files} all the sources beside it."),
  packages: z
    .array(z.string().regex(/^[a-z\d][a-z\d+.-]+$/, "expected the name of a Debian package"))
    .optional()
    .describe("What a pack for Gradescope installs."),
});

const item = keys({
  id: z.string().regex(/^(?!total$)[\w.-]+$/, "expected letters, digits, dots and dashes, and not the word total"),
  title: z.string().optional(),
  points,
  manual: z.boolean().optional().describe("A person marks this item, so it has no cases and no rules."),
  cases: names.optional().describe("Names of folders in cases/. * stands for any text."),
  hidden: z.boolean().optional().describe("Students never see the input or output of this item's cases."),
  allOrNothing: z.boolean().optional().describe("It earns nothing unless all its cases pass."),
  compare: comparison.optional(),
  bannedImports: names.optional().describe("Modules, packages or headers that may not be imported."),
  requires: constructs.optional(),
  forbids: constructs.optional(),
  within: path.optional().describe("The function that requires and forbids are about, with those that it calls."),
  style: z.array(z.enum(["indentation", "naming", "comments"])).optional(),
});

/** The format of assignment.yaml. The JSON Schema in schemas/ is made from it. */
export const settingsSchema = keys({
  format: z.literal(1).optional().describe("The version of this format."),
  extends: z.string().optional().describe("A built-in assignment to change: grid-exam, daisies or grid-scan."),
  id: z
    .string()
    .regex(/^\w[\w.-]*$/, "expected letters, digits, dots and dashes")
    .optional(),
  title: z.string().optional(),
  programName: z.string().optional().describe("The program's file name, without its extension."),
  language: z.string().optional().describe("The handout's language. Another one is noted for review, at no cost."),
  languages: names.min(1).optional().describe("The languages accepted; all by default."),
  commands: z
    .record(z.string(), commands)
    .optional()
    .describe("Further languages by name, and how each is built and run."),
  limits: keys({
    cpuSeconds: positive,
    wallSeconds: positive,
    memoryMb: positive,
    outputMb: positive,
    filesMb: positive,
    processes: z.int().positive(),
  })
    .partial()
    .optional(),
  compilerFlags: z.partialRecord(language, names).optional(),
  libraries: z
    .partialRecord(language, names)
    .optional()
    .describe("What programs may import: folders of Python packages, jars, a node_modules, folders of headers."),
  compare: comparison.optional(),
  cases: z.record(z.string(), caseSettings).optional().describe("Settings by a case's name. * stands for any text."),
  calls: z
    .union([path, names.min(1)])
    .optional()
    .describe("Files of calls with their answers, in the form of Python's doctest."),
  made: names
    .optional()
    .describe(
      "Cases that init made from the solution. A class that disagrees with one holds its scores. * stands for any text.",
    ),
  suite: path
    .optional()
    .describe("A folder of unit tests. Each test that gridgrade generate lists in suite.json is a case."),
  suiteCommand: keys({
    run: path.describe("A shell's command line that runs the suite, and writes JUnit XML or TAP."),
    report: fileName.optional().describe("The file that it writes, if it does not print its results."),
  }).optional(),
  unitTests: names
    .optional()
    .describe("Files for unittest, pytest or JUnit. Each test method that is written in them is a case."),
  provided: names.optional().describe("Files or folders of your code, which every program is built and run with."),
  solution: z
    .string()
    .optional()
    .describe("Your own solution, from which gridgrade generate writes the expected output."),
  starter: path.optional().describe("The code that students start from. Nothing is forgiven that would reward it."),
  hidden: names.optional().describe("Cases whose input and output students never see. * stands for any text."),
  rubric: z.array(item).min(1).optional().describe("By default, every case has an equal share of 100 points."),
  points: z.record(z.string(), points).optional().describe("New points, by item."),
  costs: z.record(z.string(), points).optional().describe("New costs, by finding."),
  showFixes: z.boolean().optional().describe("Students see the edit that undoes a slip, and not only its line."),
  attempts: z
    .enum(["best", "latest"])
    .optional()
    .describe("Which of a student's attempts counts. The default is best, which goes by the score after lateness."),
  late: keys({
    due: time.optional(),
    zone: z
      .string()
      .refine(isZoneName, "expected a time zone such as America/New_York")
      .optional()
      .describe("A time zone such as America/New_York: for counting calendar days, and for times without an offset."),
    percentPerDay: z.number().min(0).max(100),
    maxPercent: z.number().min(0).max(100).default(100),
    graceMinutes: z.number().min(0).default(0),
    extensions: z.record(z.string(), time).default({}),
  }).optional(),
  estimate: keys({ checksLeftOut: z.int().min(0) })
    .optional()
    .describe("Written by gridgrade pack."),
});

export type Settings = z.infer<typeof settingsSchema>;
export type CaseSettings = z.infer<typeof caseSettings>;
export type ItemSettings = z.infer<typeof item>;
