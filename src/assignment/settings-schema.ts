import * as z from "zod";
import { languageIds } from "../model/language.js";

/** An object that takes no other keys, and says which it does take. */
function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const expected = `expected one of ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, { error: (issue) => (issue.code === "unrecognized_keys" ? expected : undefined) });
}

const points = z.number().min(0).multipleOf(0.01);
const positive = z.number().positive();
const names = z.array(z.string().min(1));
const language = z.enum(languageIds);
const mode = z.enum(["default", "exact", "tokens", "ignore-prompts"]);
const time = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)? ?(Z|[+-]\d\d:\d\d)?$/, "expected a time such as 2027-02-03T23:59-07:00")
  .refine(
    (text) => new Date(`${text.slice(0, 16).replace(" ", "T")}Z`).toJSON()?.startsWith(text.slice(0, 10)),
    "expected a date that exists",
  );

const comparison = z.union([
  mode,
  keys({
    mode,
    ignoreCase: z.boolean().optional(),
    absoluteTolerance: z.number().min(0).optional(),
    relativeTolerance: z.number().min(0).optional(),
  }).refine((given) => given.mode === "tokens" || (given.absoluteTolerance ?? given.relativeTolerance) === undefined, {
    path: ["mode"],
    error: "expected tokens, the one mode that takes a tolerance",
  }),
]);

const item = keys({
  id: z.string().regex(/^(?!total$)[\w.-]+$/, "expected letters, digits, dots and dashes, and not the word total"),
  title: z.string().optional(),
  points,
  cases: names.optional().describe("Names of folders in cases/. * stands for any text."),
  hidden: z.boolean().optional().describe("Students never see the input or output of this item's cases."),
  compare: comparison.optional(),
  bannedImports: names.optional().describe("Modules, packages or headers that may not be imported."),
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
  language: language.optional().describe("The handout's language. Another one is noted for review, at no cost."),
  languages: z.array(language).min(1).optional().describe("The languages accepted; all by default."),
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
  solution: z
    .string()
    .optional()
    .describe("Your own solution, from which gridgrade generate writes the expected output."),
  hidden: names.optional().describe("Cases whose input and output students never see. * stands for any text."),
  rubric: z.array(item).min(1).optional().describe("By default, every case has an equal share of 100 points."),
  points: z.record(z.string(), points).optional().describe("New points, by item."),
  costs: z.record(z.string(), points).optional().describe("New costs, by finding."),
  late: keys({
    due: time.optional(),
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
