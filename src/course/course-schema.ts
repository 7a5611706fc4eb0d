import * as z from "zod";
import { keys, time } from "../files/yaml-schema.js";

const name = z.string().min(1);
const days = z.int().min(0).max(365);
const student = name.describe("Any id that the roster has for them.");

const assignment = keys({
  results: name.describe("The folder that gridgrade grade wrote."),
  weight: z.number().min(0).default(1),
  name: name.optional().describe("What this file and the reports call it. By default, the name of that folder."),
  column: name.optional().describe("Its column in the roster, where EX excuses a student."),
  groups: z.boolean().optional().describe("One member hands in for their whole group on the roster."),
  assignment: name.optional().describe("For term --grade: the assignment's folder, or a built-in one."),
  class: name.optional().describe("For term --grade: the folder or zip of submissions."),
  seed: z.int().min(0).optional().describe("For term --grade: picks the random cases."),
}).refine((given) => (given.assignment === undefined) === (given.class === undefined), {
  error: "expected both assignment and class, or neither",
});

const extension = keys({
  student,
  assignment: name.optional().describe("Without it, days are added on every assignment."),
  until: time.optional().describe("Their own due date."),
  days: days.optional().describe("Days added to the due date."),
  slipDays: days.optional().describe("Slip days on top of the course's."),
})
  .refine((given) => [given.until, given.days, given.slipDays].filter((each) => each !== undefined).length === 1, {
    error: "expected one of until, days and slipDays",
  })
  .refine((given) => given.until === undefined || given.assignment !== undefined, {
    error: "expected the assignment that this date is for",
  })
  .refine((given) => given.slipDays === undefined || given.assignment === undefined, {
    error: "expected no assignment, since slip days are for the whole course",
  });

/** The format of course.yaml. The JSON Schema in schemas/ is made from it. */
export const courseSchema = keys({
  format: z.literal(1, "expected 1; a higher number needs a newer gridgrade").optional(),
  title: name.optional(),
  roster: name.describe("An LMS gradebook, or a CSV file with the columns id and name."),
  column: name.default("Term total").describe("The roster's column for the total. It is added if it is not there."),
  slipDays: days.default(0).describe("The late days that each student may use at no cost."),
  assignments: z.array(assignment).min(1),
  extensions: z.array(extension).nullish(),
  excused: z.array(keys({ student, assignment: name })).nullish(),
  scores: z
    .array(keys({ student, assignment: name, percent: z.number().min(0).max(150) }))
    .nullish()
    .describe("Scores that count in place of the results, as for work that was handed in on paper."),
  aliases: z
    .record(name, z.union([student, z.array(student).min(1)]))
    .nullish()
    .describe("For an id or a name that a download has and the roster lacks: whose work it is."),
});

export type CourseSettings = z.infer<typeof courseSchema>;
